/* Each language's string literals, read and written. */
#include "base/limits.h"
#include "fix/source.h"

typedef struct {
    char closer[4];
    char opener;      /* Ruby's %q(...) nests its brackets */
    const char *hole; /* what starts an interpolation, or NULL */
    enum { ESCAPES, QUOTE_ESCAPES, RAW, NO_ESCAPES, DOUBLED_QUOTES } escapes;
    bool multiline;
} string_form;

static const char *open_quotes(const char *at, bool may_triple, string_form *form)
{
    size_t count = may_triple && at[1] == *at && at[2] == *at ? 3 : 1;
    memcpy(form->closer, at, count);
    form->multiline |= count == 3;
    return at + count;
}

static const char *open_python(const char *at, string_form *form)
{
    for (int i = 0; i < 2 && *at && strchr("rRfFbBuU", *at); i++, at++) {
        form->escapes = g_ascii_tolower(*at) == 'r' ? RAW : form->escapes;
        form->hole = g_ascii_tolower(*at) == 'f' ? "{" : form->hole;
    }
    return *at == '"' || *at == '\'' ? open_quotes(at, true, form) : NULL;
}

static const char *open_csharp(const char *at, string_form *form)
{
    for (int i = 0; i < 2 && (*at == '@' || *at == '$'); i++, at++) {
        form->escapes = *at == '@' ? DOUBLED_QUOTES : form->escapes;
        form->hole = *at == '$' ? "{" : form->hole;
    }
    if (*at != '"' && *at != '\'')
        return NULL;
    form->multiline = form->escapes == DOUBLED_QUOTES;
    at = open_quotes(at, !form->multiline, form);
    form->escapes = form->closer[1] ? NO_ESCAPES : form->escapes;
    return at;
}

static const char *open_ruby(const char *at, string_form *form)
{
    static const char openers[] = "([{<|!/", closers[] = ")]}>|!/";
    bool plain = *at == '\'' || (*at == '%' && (at[1] == 'q' || at[1] == 'w'));
    *form = (string_form){
        .hole = plain ? NULL : "#{", .escapes = plain ? QUOTE_ESCAPES : ESCAPES, .multiline = true};
    if (*at == '"' || *at == '\'')
        return open_quotes(at, false, form);
    if (*at++ != '%')
        return NULL;
    at += *at && strchr("qQwWir", *at);
    const char *opener = *at ? strchr(openers, *at) : NULL;
    if (!opener)
        return NULL;
    *form->closer = closers[opener - openers];
    form->opener = *opener == *form->closer ? '\0' : *opener;
    return at + 1;
}

/* The place after the opening quotes, or NULL. */
static const char *open_string(lp_language language, const char *at, string_form *form)
{
    if (language == LP_PYTHON)
        return open_python(at, form);
    if (language == LP_CSHARP)
        return open_csharp(at, form);
    if (language == LP_RUBY)
        return open_ruby(at, form);
    if (language == LP_SIDE || *at == '`')
        *form = (string_form){.hole = "${", .multiline = *at == '`'};
    return *at == '"' || *at == '\'' || *at == '`' ? open_quotes(at, language == LP_JAVA, form)
                                                   : NULL;
}

static const char *read_number(const char *at, int base, int most_digits, gunichar *number)
{
    *number = 0;
    for (int digit; most_digits-- && (digit = g_ascii_xdigit_value(*at)) >= 0 && digit < base; at++)
        *number = *number * (gunichar)base + (gunichar)digit;
    return at;
}

/* `at` is after the backslash. */
static const char *read_escape(lp_language language, const char *at, GString *value)
{
    static const char letters[] = "ntrbfv", meanings[] = "\n\t\r\b\f\v";
    gunichar c, low;
    const char *end;
    if (*at == '\n' || *at == '\r')
        return at + 1 + (*at == '\r' && at[1] == '\n');
    if (strchr(letters, *at)) {
        g_string_append_c(value, meanings[strchr(letters, *at) - letters]);
        return at + 1;
    }
    if (*at == 'u' && at[1] == '{') {
        end = read_number(at + 2, 16, 6, &c);
        end += *end == '}';
    } else if (*at == 'u' || *at == 'x' || (*at == 'U' && language != LP_JAVASCRIPT)) {
        end = read_number(at + 1, 16,
                          *at == 'U'                            ? 8
                          : *at == 'u' || language == LP_CSHARP ? 4
                                                                : 2,
                          &c);
    } else if (*at >= '0' && *at <= '7') {
        end = read_number(at, 8, 3, &c);
    } else {
        if (language == LP_PYTHON && !strchr("\\\"'", *at))
            g_string_append_c(value, '\\');
        g_string_append_c(value, *at);
        return at + 1;
    }
    if (c >= 0xD800 && c < 0xDC00 && g_str_has_prefix(end, "\\u")) {
        end = read_number(end + 2, 16, 4, &low);
        c = 0x10000 + ((c - 0xD800) << 10) + (low & 0x3FF);
    }
    g_string_append_unichar(value, c && g_unichar_validate(c) ? c : (gunichar)*LP_HOLE);
    return end;
}

static const char *read_string(lp_language language, const char *at, GString *value, char *quote,
                               int depth);

static const char *after_hole(lp_language language, const char *at, bool multiline, int depth)
{
    g_autoptr(GString) unused = g_string_new(NULL);
    for (int braces = 1; *at && braces && (multiline || *at != '\n');) {
        const char *end =
            depth < LP_MAX_TEMPLATE_DEPTH && strchr("\"'`", *at) && language != LP_SIDE
                ? read_string(language, at, unused, &(char){0}, depth + 1)
                : NULL;
        if (language == LP_SIDE && *at == '"')
            break;
        braces += (*at == '{') - (*at == '}');
        at = end ? end : at + 1;
    }
    return at;
}

static const char *read_string(lp_language language, const char *at, GString *value, char *quote,
                               int depth)
{
    string_form form = {0};
    if (!(at = open_string(language, at, &form)))
        return NULL;
    *quote = form.escapes == DOUBLED_QUOTES ? '@'
             : strchr("\"'`", *form.closer) ? *form.closer
                                            : '"';
    for (int brackets = 0; *at && (form.multiline || *at != '\n');) {
        bool doubled = at[1] == *at && ((*at == '"' && form.escapes == DOUBLED_QUOTES) ||
                                        (lp_text_equal(form.hole, "{") && strchr("{}", *at)));
        if (doubled) {
            g_string_append_c(value, *at);
            at += 2;
        } else if (!brackets && g_str_has_prefix(at, form.closer)) {
            return at + strlen(form.closer);
        } else if (form.hole && g_str_has_prefix(at, form.hole)) {
            g_string_append(value, LP_HOLE);
            at = after_hole(language, at + strlen(form.hole), form.multiline, depth);
        } else if (*at != '\\' || !at[1] || form.escapes >= NO_ESCAPES) {
            brackets += form.opener ? (*at == form.opener) - (*at == *form.closer) : 0;
            g_string_append_c(value, *at++);
        } else if (form.escapes == ESCAPES) {
            at = read_escape(language, at + 1, value);
        } else {
            bool drops = form.escapes == QUOTE_ESCAPES &&
                         (at[1] == '\\' || at[1] == *form.closer || at[1] == form.opener);
            g_string_append_len(value, at + drops, 2 - drops);
            at += 2;
        }
    }
    g_string_assign(value, LP_HOLE); /* it never ends */
    return at;
}

const char *lp_string_read(lp_language language, const char *at, GString *value, char *quote)
{
    return read_string(language, at, value, quote, 0);
}

static bool needs_number(const lp_source *source, gunichar c)
{
    return g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || (c > 127 && !source->is_utf8);
}

static void append_number(GString *out, lp_language language, gunichar c)
{
    /* Java turns \u000a into a line end before it reads the string. */
    if (c == '\n' || c == '\r' || c == '\t')
        g_string_append(out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
    else if (c < 0x10000)
        g_string_append_printf(out, "\\u%04x", c);
    else if (language == LP_PYTHON || language == LP_RUBY)
        g_string_append_printf(out, language == LP_PYTHON ? "\\U%08x" : "\\u{%x}", c);
    else
        g_string_append_printf(out, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
}

static char choose_quote(const lp_source *source, char quote, const char *value)
{
    lp_language language = source->language;
    bool numbers = false;
    for (const char *at = value; *at; at = g_utf8_next_char(at))
        numbers |= needs_number(source, g_utf8_get_char(at));
    if (quote == '@' || quote == '`')
        return quote == '@' && numbers ? '"' : quote;
    if (language == LP_RUBY ? numbers : language != LP_PYTHON && language != LP_JAVASCRIPT)
        return '"';
    char other = quote == '"' ? '\'' : '"';
    return strchr(value, quote) && !strchr(value, other) ? other : quote;
}

char *lp_string_spell(const lp_source *source, char quote, const char *value)
{
    if (source->language == LP_ROBOT)
        return lp_robot_spell(value);
    quote = choose_quote(source, quote, value);
    bool verbatim = quote == '@', ruby_holes = source->language == LP_RUBY && quote == '"';
    GString *out = g_string_new(verbatim ? "@" : "");
    quote = verbatim ? '"' : quote;
    g_string_append_c(out, quote);
    for (const char *at = value; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool starts_hole = (quote == '`' && c == '$' && at[1] == '{') ||
                           (ruby_holes && c == '#' && at[1] && strchr("{$@", at[1]));
        if (*at == quote || starts_hole || (c == '\\' && !verbatim))
            g_string_append_c(out, verbatim ? '"' : '\\');
        if (needs_number(source, c))
            append_number(out, source->language, c);
        else
            g_string_append_unichar(out, c);
    }
    return g_string_free(g_string_append_c(out, quote), false);
}
