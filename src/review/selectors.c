#include "review/selectors.h"

#include "base/text.h"
#include "locator/query/locator.h"
#include "locator/write/suggest.h"

#define INTO_SHADOW " >>> "

static lp_locator *parse(const char *text, lp_error *err)
{
    return lp_locator_parse(lp_locator_guess_strategy(text), text, err);
}

bool lp_selector_check(const char *selector, lp_error *err)
{
    g_auto(GStrv) parts = g_strsplit(selector, INTO_SHADOW, -1);
    for (char **part = parts; *part; part++) {
        g_autoptr(lp_locator) locator = parse(*part, err);
        if (!locator)
            return false;
    }
    return true;
}

GArray *lp_selector_find(const char *selector, const lp_page *page, lp_node scope)
{
    g_auto(GStrv) parts = g_strsplit(selector, INTO_SHADOW, -1);
    for (char **part = parts; *part && scope != LP_NO_NODE; part++) {
        g_autoptr(lp_locator) locator = parse(*part, NULL);
        g_autoptr(GArray) found = locator ? lp_locator_find(locator, page, scope, NULL) : NULL;
        if (found && !part[1])
            return g_steal_pointer(&found);
        scope = found && found->len == 1
                    ? lp_page_shadow_root(page, g_array_index(found, lp_node, 0))
                    : LP_NO_NODE;
    }
    return g_array_new(false, false, sizeof(lp_node));
}

bool lp_selector_is_fragile(const char *selector)
{
    const char *last = g_strrstr(selector, INTO_SHADOW);
    g_autoptr(lp_locator) locator = parse(last ? last + strlen(INTO_SHADOW) : selector, NULL);
    return !locator || lp_locator_grade(locator).is_fragile;
}

static char *write_in_tree(const lp_page *page, lp_node scope, const lp_node *elements,
                           size_t count)
{
    g_autofree char *css = lp_suggest(page, scope, elements, count, LP_SYNTAX_CSS);
    if ((css && !lp_selector_is_fragile(css)) || page->nodes[scope].tree != LP_ROOT)
        return g_steal_pointer(&css);
    g_autofree char *xpath = lp_suggest(page, scope, elements, count, LP_SYNTAX_XPATH);
    return xpath && !(css && lp_selector_is_fragile(xpath)) ? g_steal_pointer(&xpath)
                                                            : g_steal_pointer(&css);
}

char *lp_selector_write(const lp_page *page, lp_node scope, const GArray *elements)
{
    g_autoptr(GString) path = g_string_new("");
    const lp_node *targets = (const lp_node *)(void *)elements->data;
    for (size_t count = elements->len; count; count = 1) {
        lp_node root = MAX(page->nodes[*targets].tree, scope);
        g_autofree char *part = write_in_tree(page, root, targets, count);
        if (!part)
            break;
        g_string_prepend(path, part);
        if (root == scope)
            return g_strdup(path->str);
        g_string_prepend(path, INTO_SHADOW);
        targets = &page->nodes[root].parent;
    }
    return NULL;
}
