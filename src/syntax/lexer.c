#include "syntax/lexer.h"

#include "base/limits.h"

const char *lp_line_end(const char *at)
{
    while (*at && *at != '\n' && *at != '\r')
        at++;
    return at;
}

static const char *after(const char *at, const char *closer)
{
    while (*at && (*at != *closer || !g_str_has_prefix(at, closer)))
        at++;
    return *at ? at + strlen(closer) : at;
}

const char *lp_after_comment(lp_language language, const char *at, bool starts_line)
{
    if (language == LP_RUBY && starts_line && g_str_has_prefix(at, "=begin"))
        return lp_line_end(after(at, "\n=end"));
    if (language == LP_PYTHON || language == LP_RUBY)
        return *at == '#' ? lp_line_end(at) : NULL;
    if (*at != '/')
        return NULL;
    return at[1] == '/' ? lp_line_end(at) : at[1] == '*' ? after(at + 2, "*/") : NULL;
}

bool lp_regex_skip(const char **place)
{
    const char *at = *place + 1;
    for (bool in_class = false; *at && *at != '\n' && (*at != '/' || in_class); at++) {
        in_class = *at == '[' || (in_class && *at != ']');
        at += *at == '\\' && at[1];
    }
    bool ended = *at == '/';
    for (at += ended; g_ascii_isalpha(*at);)
        at++;
    *place = at;
    return ended;
}

static const char *open_quotes(const char *at, bool may_triple, lp_string_form *form)
{
    size_t count = may_triple && at[1] == *at && at[2] == *at ? 3 : 1;
    memcpy(form->closer, at, count);
    form->multiline |= count == 3;
    return at + count;
}

static const char *open_python(const char *at, lp_string_form *form)
{
    for (int i = 0; i < 2 && *at && strchr("rRfFbBuU", *at); i++, at++) {
        form->escapes = g_ascii_tolower(*at) == 'r' ? LP_RAW_ESCAPES : form->escapes;
        form->hole = g_ascii_tolower(*at) == 'f' ? "{" : form->hole;
    }
    return *at == '"' || *at == '\'' ? open_quotes(at, true, form) : NULL;
}

static const char *open_csharp(const char *at, lp_string_form *form)
{
    for (int i = 0; i < 2 && (*at == '@' || *at == '$'); i++, at++) {
        form->escapes = *at == '@' ? LP_DOUBLED_QUOTES : form->escapes;
        form->hole = *at == '$' ? "{" : form->hole;
    }
    if (*at != '"' && *at != '\'')
        return NULL;
    form->multiline = form->escapes == LP_DOUBLED_QUOTES;
    at = open_quotes(at, !form->multiline, form);
    form->escapes = form->closer[1] ? LP_NO_ESCAPES : form->escapes;
    return at;
}

static const char *open_ruby(const char *at, lp_string_form *form)
{
    static const char openers[] = "([{<|!/", closers[] = ")]}>|!/";
    bool plain = *at == '\'' || (*at == '%' && (at[1] == 'q' || at[1] == 'w'));
    *form = (lp_string_form){.hole = plain ? NULL : "#{",
                             .escapes = plain ? LP_QUOTE_ESCAPES : LP_ESCAPES,
                             .multiline = true};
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

const char *lp_string_open(lp_language language, const char *at, lp_string_form *form)
{
    if (language == LP_PYTHON)
        return open_python(at, form);
    if (language == LP_CSHARP)
        return open_csharp(at, form);
    if (language == LP_RUBY)
        return open_ruby(at, form);
    if (language == LP_SIDE || *at == '`')
        *form = (lp_string_form){.hole = "${", .multiline = *at == '`'};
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

/* Whether the byte is text whatever is around it. */
static bool is_plain(const lp_string_form *form, char c)
{
    return c && c != '\\' && c != '\n' && c != '}' && c != *form->closer && c != form->opener &&
           (!form->hole || c != *form->hole);
}

static void append(GString *value, const char *text, ptrdiff_t length)
{
    if (value)
        g_string_append_len(value, text, length);
}

lp_string_stop lp_string_advance(lp_language language, lp_string_form *form, const char **place,
                                 GString *value)
{
    const char *at = *place;
    while (*at && (form->multiline || *at != '\n')) {
        const char *from = at;
        if (is_plain(form, *at)) {
            while (is_plain(form, *at))
                at++;
            append(value, from, at - from);
        } else if (at[1] == *at && ((*at == '"' && form->escapes == LP_DOUBLED_QUOTES) ||
                                    (lp_text_equal(form->hole, "{") && strchr("{}", *at)))) {
            append(value, at, 1);
            at += 2;
        } else if (!form->brackets && g_str_has_prefix(at, form->closer)) {
            *place = at + strlen(form->closer);
            return LP_STRING_CLOSED;
        } else if (form->hole && g_str_has_prefix(at, form->hole)) {
            *place = at + strlen(form->hole);
            return LP_STRING_AT_HOLE;
        } else if (*at != '\\' || !at[1] || form->escapes >= LP_NO_ESCAPES) {
            form->brackets += form->opener ? (*at == form->opener) - (*at == *form->closer) : 0;
            append(value, at++, 1);
        } else if (form->escapes == LP_ESCAPES) {
            at = value ? read_escape(language, at + 1, value)
                       : at + 2 + (at[1] == '\r' && at[2] == '\n');
        } else {
            bool drops = form->escapes == LP_QUOTE_ESCAPES &&
                         (at[1] == '\\' || at[1] == *form->closer || at[1] == form->opener);
            append(value, at + drops, 2 - drops);
            at += 2;
        }
    }
    *place = at;
    return LP_STRING_UNENDED;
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
    lp_string_form form = {0};
    if (!(at = lp_string_open(language, at, &form)))
        return NULL;
    *quote = form.escapes == LP_DOUBLED_QUOTES ? '@'
             : strchr("\"'`", *form.closer)    ? *form.closer
                                               : '"';
    lp_string_stop stop;
    while ((stop = lp_string_advance(language, &form, &at, value)) == LP_STRING_AT_HOLE) {
        g_string_append(value, LP_HOLE);
        at = after_hole(language, at, form.multiline, depth);
    }
    if (stop == LP_STRING_UNENDED)
        g_string_assign(value, LP_HOLE);
    return at;
}

const char *lp_string_after_hole(lp_language language, const lp_string_form *form, const char *at)
{
    return after_hole(language, at, form->multiline, 0);
}

const char *lp_string_read(lp_language language, const char *at, GString *value, char *quote)
{
    return read_string(language, at, value, quote, 0);
}
