#include "report/escape.h"

#include "base/text.h"

static void add_code(GString *out, const char *line)
{
    g_autoptr(GString) fence = g_string_new("`");
    while (strstr(line, fence->str))
        g_string_append_c(fence, '`');
    if (*line)
        g_string_append_printf(out, "%s %s %s", fence->str, line, fence->str);
}

static void add_text(GString *out, const char *line, const char *markup)
{
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (strchr(markup, *at))
            g_string_append_printf(out, "&#%u;", c);
        else if (c != 0xFFFE && c != 0xFFFF) /* which XML forbids */
            g_string_append_unichar(out, c);
    }
}

void lp_escape(GString *out, lp_escaping way, const char *text, size_t max_characters)
{
    static const char *const markup[] = {
        [LP_AS_PLAIN] = "", [LP_AS_XML] = "<>&\"'", [LP_AS_MARKDOWN] = "\\`*_[]<>|&~!@$"};
    g_autofree char *line = lp_text_printable(text, max_characters);
    if (way == LP_AS_MARKDOWN_CODE)
        add_code(out, line);
    else
        add_text(out, line, markup[way]);
}
