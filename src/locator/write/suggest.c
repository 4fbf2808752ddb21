#include "locator/write/suggest.h"

#include "locator/write/candidates.h"
#include "locator/write/playwright_chain.h"

static char *cheapest_hit(lp_target *target, bool for_playwright)
{
    g_autoptr(lp_candidate_locators) options = lp_candidate_locators_new(target, for_playwright);
    for (guint i = 0; i < options->sorted->len && !lp_budget_spent(&target->budget); i++) {
        const lp_candidate_locator *option = options->sorted->pdata[i];
        if (!lp_target_is_hit(target, option->text))
            continue;
        char *text = for_playwright ? lp_playwright_spell(target, option) : g_strdup(option->text);
        if (text)
            return text;
    }
    return NULL;
}

/* Playwright enters a shadow root from its host. */
static char *suggest_through_host(const lp_page *page, lp_node scope, const lp_node *elements,
                                  size_t count)
{
    lp_node root = page->nodes[*elements].tree, host = page->nodes[root].parent;
    g_autofree char *inner = lp_suggest(page, root, elements, count, LP_SYNTAX_PLAYWRIGHT);
    if (!inner || host == scope)
        return g_steal_pointer(&inner);
    g_autofree char *outer = lp_suggest(page, scope, &host, 1, LP_SYNTAX_PLAYWRIGHT);
    return outer ? g_strconcat(outer, ".", inner, NULL) : NULL;
}

char *lp_suggest(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                 lp_syntax syntax)
{
    bool for_playwright = syntax == LP_SYNTAX_PLAYWRIGHT;
    if (for_playwright && count && page->nodes[*elements].tree > scope)
        return suggest_through_host(page, scope, elements, count);
    for (size_t i = 0; i < count; i++)
        if (elements[i] == scope || !lp_page_contains(page, scope, elements[i]) ||
            page->nodes[elements[i]].kind != LP_ELEMENT ||
            page->nodes[elements[i]].tree != page->nodes[scope].tree)
            return NULL;
    if (count == 0)
        return NULL;
    lp_target target = {page,
                        scope,
                        elements,
                        count,
                        for_playwright ? LP_SYNTAX_XPATH : syntax,
                        lp_budget_of(LP_MAX_SUGGEST_WORK)};
    char *best = cheapest_hit(&target, for_playwright);
    if (best || count > 1 || (for_playwright && page->nodes[scope].kind == LP_SHADOW_ROOT))
        return best;
    /* A path is cheap to check, so even a page that spent the budget gets a locator. */
    target.budget = lp_budget_of(LP_MAX_SUGGEST_WORK);
    g_autofree char *path = lp_absolute_path(&target);
    if (!lp_target_is_hit(&target, path))
        return NULL;
    return for_playwright ? lp_playwright_wrap(path, LP_SYNTAX_XPATH) : g_steal_pointer(&path);
}
