#include "locator/suggest.h"

#include "locator/generated.h"
#include "locator/parsed.h"
#include "locator/spell.h"

#include <string.h>

typedef struct {
    const lp_page *page;
    lp_node scope;
    const lp_node *elements;
    size_t count;
    bool css;
    lp_budget budget;
} search;

static bool finds_exactly(search *s, const char *text)
{
    g_autoptr(lp_locator) locator = lp_locator_parse(s->css ? "css selector" : "xpath", text, NULL);
    g_autoptr(GArray) found =
        locator ? lp_locator_find_within(locator, s->page, s->scope, &s->budget, NULL) : NULL;
    return found && found->len == s->count && !strstr(text, LP_MASK) &&
           memcmp(found->data, s->elements, s->count * sizeof *s->elements) == 0;
}

/* With the named attribute, or else with the element's position if `indexed`. */
static char *step(const search *s, lp_node element, const char *attribute, bool indexed)
{
    const lp_node_data *data = &s->page->nodes[element];
    g_autofree char *tag = s->css ? lp_spell_css_name(data->tag) : lp_spell_xpath_tag(data);
    if (!attribute)
        return indexed
                   ? g_strdup_printf(s->css ? "%s:nth-of-type(%d)" : "%s[%d]", tag, data->position)
                   : g_strdup(tag);
    const char *value = lp_page_attribute(s->page, element, attribute);
    if (!value || lp_name_is_generated(value))
        return NULL;
    g_autofree char *quoted = s->css ? lp_spell_css_string(value) : lp_spell_xpath_string(value);
    return g_strdup_printf("%s[%s%s=%s]", tag, s->css ? "" : "@", attribute, quoted);
}

char *lp_suggest(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                 lp_syntax syntax)
{
    static const char *const attributes[] = {"data-testid", "id", "name", "href", "class", NULL};
    search s = {
        page, scope, elements, count, syntax == LP_SYNTAX_CSS, lp_budget_of(LP_MAX_FIND_WORK)};
    const char *start = s.css ? "" : scope == LP_ROOT ? "//" : ".//";
    g_autoptr(GString) tail = g_string_new(NULL);
    for (lp_node at = count ? elements[0] : scope; at > scope; at = page->nodes[at].parent) {
        for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
            g_autofree char *head = step(&s, at, attributes[i], false);
            g_autofree char *text = head ? g_strconcat(start, head, tail->str, NULL) : NULL;
            if (text && finds_exactly(&s, text))
                return g_steal_pointer(&text);
        }
        g_autofree char *head = step(&s, at, NULL, lp_page_contains(page, at, elements[count - 1]));
        g_string_prepend(g_string_prepend(tail, head), s.css ? " > " : "/");
    }
    g_autofree char *path = !s.css ? g_strconcat(scope == LP_ROOT ? "" : ".", tail->str, NULL)
                            : page->nodes[scope].kind == LP_ELEMENT
                                ? g_strconcat(":scope", tail->str, NULL)
                                : g_strdup(tail->str + MIN(tail->len, 3));
    return finds_exactly(&s, path) ? g_steal_pointer(&path) : NULL;
}
