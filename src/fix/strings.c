/* Each language's string literals, written. */
#include "fix/source.h"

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
