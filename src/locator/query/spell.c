#include "locator/query/spell.h"

#include <string.h>

char *lp_spell_xpath_string(const char *text)
{
    if (!strchr(text, '\''))
        return g_strdup_printf("'%s'", text);
    if (!strchr(text, '"'))
        return g_strdup_printf("\"%s\"", text);
    g_auto(GStrv) parts = g_strsplit(text, "'", -1);
    g_autofree char *joined = g_strjoinv("', \"'\", '", parts);
    return g_strdup_printf("concat('%s')", joined);
}

static char *quote(const char *text, bool css)
{
    char mark = strchr(text, '\'') && !strchr(text, '"') ? '"' : '\'';
    GString *quoted = g_string_append_c(g_string_new(NULL), mark);
    for (; *text; text++) {
        if (g_ascii_iscntrl(*text))
            g_string_append_printf(quoted, css ? "\\%x " : "\\x%02x", (unsigned)*text);
        else
            g_string_append_printf(quoted, "%s%c", *text == mark || *text == '\\' ? "\\" : "",
                                   *text);
    }
    return g_string_free(g_string_append_c(quoted, mark), false);
}

char *lp_spell_css_string(const char *text)
{
    return quote(text, true);
}

char *lp_spell_js_string(const char *text)
{
    return quote(text, false);
}

/* CSSOM, "serialize an identifier". */
char *lp_spell_css_name(const char *name)
{
    GString *spelled = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        bool leads = at == name + (*name == '-');
        if (g_ascii_iscntrl(*at) || (leads && g_ascii_isdigit(*at)))
            g_string_append_printf(spelled, "\\%x ", (unsigned)*at);
        else if (g_ascii_isalnum(*at) || *at & 0x80 || *at == '_' || (*at == '-' && name[1]))
            g_string_append_c(spelled, *at);
        else
            g_string_append_printf(spelled, "\\%c", *at);
    }
    return g_string_free(spelled, false);
}

static bool is_plain(const char *name)
{
    return (g_ascii_isalpha(*name) || *name == '_') &&
           !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.")];
}

char *lp_spell_xpath_tag(const lp_node_data *element)
{
    if (!(element->flags & LP_FOREIGN) && is_plain(element->tag))
        return g_strdup(element->tag);
    g_autofree char *name = lp_spell_xpath_string(element->tag);
    return g_strdup_printf("*[local-name()=%s]", name);
}

char *lp_spell_xpath_attribute(const char *name)
{
    if (is_plain(name))
        return g_strconcat("@", name, NULL);
    g_autofree char *quoted = lp_spell_xpath_string(name);
    return g_strdup_printf("@*[name()=%s]", quoted);
}

char *lp_spell_xpath_equals(const char *name, const char *value)
{
    g_autofree char *attribute = lp_spell_xpath_attribute(name);
    g_autofree char *quoted = lp_spell_xpath_string(value);
    return g_strdup_printf("%s=%s", attribute, quoted);
}
