/* Each language's string literals, written. */
#include "fix/reading/source.h"

static bool needs_number(const lp_source *source, gunichar c)
{
    /* A mark that turns the text around would make the line look like other code. */
    bool turns_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return g_unichar_iscntrl(c) || turns_text || c == 0x2028 || c == 0x2029 ||
           (c > 127 && !source->is_utf8);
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

static void append_escaped(GString *out, const lp_source *source, char quote, const char *value)
{
    bool verbatim = quote == '@', ruby_holes = source->language == LP_RUBY && quote == '"';
    quote = verbatim ? '"' : quote;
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
}

char *lp_string_spell(const lp_source *source, char quote, const char *value)
{
    if (source->language == LP_ROBOT)
        return lp_robot_spell(value);
    quote = choose_quote(source, quote, value);
    GString *out = g_string_new(quote == '@' ? "@" : "");
    char mark = quote == '@' ? '"' : quote;
    append_escaped(g_string_append_c(out, mark), source, quote, value);
    return g_string_free(g_string_append_c(out, mark), false);
}

static void double_braces(GString *text)
{
    g_string_replace(text, "{", "{{", 0);
    g_string_replace(text, "}", "}}", 0);
}

char *lp_string_spell_inside(const lp_source *source, const lp_token *string, char format,
                             const char *value)
{
    if (source->language == LP_ROBOT) {
        /* Away from the start of a cell, less needs an escape. */
        g_autofree char *inside = g_strconcat("x", value, NULL), *cell = lp_robot_spell(inside);
        return g_strdup(cell + 1);
    }
    lp_string_form form = {0};
    lp_string_open(source->language, source->patch->bytes + string->start, &form);
    g_autoptr(GString) text = g_string_new(NULL);
    append_escaped(text, source, string->quote, value);
    bool takes_escapes = form.escapes == LP_ESCAPES && !form.opener;
    if ((!takes_escapes && !lp_text_equal(text->str, value)) ||
        (form.opener && strchr(value, *form.closer)) ||
        (source->language == LP_SIDE && strstr(value, "${")))
        return NULL;
    if (format == '%')
        g_string_replace(text, "%", "%%", 0);
    if (format == '{' || lp_text_equal(form.hole, "{"))
        double_braces(text);
    return g_strdup(text->str);
}

static char *as_sum(const lp_source *source, const char *const *pieces)
{
    GString *sum = g_string_new(NULL);
    for (int i = 0; pieces[i]; i++) {
        g_autofree char *term =
            i % 2 ? g_strdup_printf(strpbrk(pieces[i], " +-?") ? "(%s)" : "%s", pieces[i])
                  : lp_string_spell(source, '"', pieces[i]);
        if (*pieces[i])
            g_string_append_printf(sum, "%s%s", sum->len ? " + " : "", term);
    }
    return g_string_free(sum, false);
}

static char *as_cell(const lp_source *source, const char *const *pieces)
{
    GString *cell = g_string_new(NULL);
    for (int i = 0; pieces[i]; i++) {
        g_autofree char *text = i % 2 ? g_strdup_printf("${%s}", pieces[i])
                                : i   ? lp_string_spell_inside(source, NULL, 0, pieces[i])
                                      : lp_robot_spell(pieces[i]);
        g_string_append(cell, text);
    }
    return g_string_free(cell, false);
}

char *lp_string_of_expression(const lp_source *source, char quote, const char *expression)
{
    if (source->language == LP_JAVA)
        return g_strdup_printf("String.valueOf(%s)", expression);
    if (!g_utf8_validate(expression, -1, NULL))
        return NULL;
    quote = choose_quote(source, quote, expression);
    return strchr(expression, quote) ? NULL
                                     : g_strdup_printf("f%c{%s}%c", quote, expression, quote);
}

char *lp_string_interpolate(const lp_source *source, char quote, const char *const *pieces)
{
    lp_language language = source->language;
    g_autofree char *all = g_strjoinv(" ", (char **)pieces);
    if (!g_utf8_validate(all, -1, NULL))
        return NULL;
    if (!pieces[1])
        return lp_string_spell(source, quote, *pieces);
    if (!*pieces[0] && !*pieces[2] && !pieces[3] && language < LP_ROBOT)
        return g_strdup(pieces[1]);
    if (language == LP_ROBOT)
        return as_cell(source, pieces);
    if (language == LP_JAVA || language == LP_CSHARP)
        return as_sum(source, pieces);
    quote = language == LP_JAVASCRIPT ? '`'
            : language == LP_PYTHON   ? choose_quote(source, quote, all)
                                      : '"';
    g_autoptr(GString) out = g_string_new(language == LP_PYTHON ? "f" : "");
    g_string_append_c(out, quote);
    for (int i = 0; pieces[i] && language < LP_ROBOT; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_escaped(text, source, quote, pieces[i]);
        if (i % 2 && strchr(pieces[i], quote))
            return NULL;
        if (language == LP_PYTHON)
            double_braces(text);
        if (i % 2)
            g_string_append_printf(out,
                                   language == LP_PYTHON ? "{%s}"
                                   : language == LP_RUBY ? "#{%s}"
                                                         : "${%s}",
                                   pieces[i]);
        else
            g_string_append(out, text->str);
    }
    return language < LP_ROBOT ? g_strdup(g_string_append_c(out, quote)->str) : NULL;
}
