/* The hook-based locator of De Luca, Fasolino and Tramontana (2024). */
#include "locator/published/generators.h"
#include "locator/query/spell.h"
#include "page/test_attributes.h"

/* The element's place among the siblings with its hook, or 0 if it has none such. */
static int place_among_copies(const lp_page *page, lp_node element, const char *hook)
{
    int place = 0, copies = 0;
    LP_EACH_CHILD (page, page->nodes[element].parent, sibling) {
        copies += lp_page_attribute(page, sibling, hook) != NULL;
        if (sibling == element)
            place = copies;
    }
    return copies > 1 ? place : 0;
}

static char *hook_step(const char *hook, int place, lp_syntax syntax)
{
    bool css = syntax == LP_SYNTAX_CSS;
    g_autofree char *name = css ? lp_spell_css_name(hook) : lp_spell_xpath_attribute(hook);
    if (!place)
        return g_strdup_printf(css ? " [%s]" : "//*[%s]", name);
    return css ? g_strdup_printf(" :nth-child(%d of [%s])", place, name)
               : g_strdup_printf("//*[%s][%d]", name, place);
}

/* Algorithm 2. As in the authors' recorded tests, the root counts, and "includes a template" holds
 * for the nearest hooked ancestor of a template on this path. */
char *lp_generate_hook(lp_target *target)
{
    const lp_page *page = target->page;
    if (!lp_hook_of(page, target->elements[0]))
        return NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    bool includes_template = false;
    for (lp_node at = target->elements[0]; at != LP_ROOT; at = page->nodes[at].parent) {
        const char *hook = lp_hook_of(page, at);
        if (!hook)
            continue;
        int place = place_among_copies(page, at, hook);
        if (path->len == 0 || place || lp_attribute_is_template_hook(hook) || includes_template) {
            g_autofree char *step = hook_step(hook, place, target->syntax);
            g_string_prepend(path, step);
        }
        includes_template = lp_attribute_is_template_hook(hook);
    }
    return g_strdup(path->str + (*path->str == ' '));
}
