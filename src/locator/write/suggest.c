#include "locator/write/suggest.h"

#include "locator/query/chain.h"
#include "locator/query/locator.h"
#include "locator/write/candidates.h"
#include "locator/write/playwright_chain.h"

static char *cheapest_hit(lp_target *target, lp_syntax syntax, const lp_kept_conditions *kept)
{
    bool for_playwright = syntax == LP_SYNTAX_PLAYWRIGHT;
    g_autoptr(lp_candidate_locators) options = lp_candidate_locators_new(target, for_playwright);
    for (guint i = 0; i < options->sorted->len && !lp_budget_spent(&target->budget); i++) {
        const lp_candidate_locator *option = options->sorted->pdata[i];
        if (!lp_kept_claims_are_tested(kept, option->text, target->syntax) ||
            !lp_target_is_hit(target, option->text))
            continue;
        g_autofree char *text =
            for_playwright ? lp_playwright_spell(target, option) : g_strdup(option->text);
        if (text && lp_kept_claims_are_tested(kept, text, syntax))
            return g_steal_pointer(&text);
    }
    return NULL;
}

/* Takes the text, which may be NULL, and returns it in `syntax` if it finds the target. */
static char *if_hit(lp_target *target, char *text, lp_syntax syntax)
{
    g_autofree char *tried = text;
    target->budget = lp_budget_of(LP_MAX_SUGGEST_WORK);
    if (!tried || !lp_target_is_hit(target, tried))
        return NULL;
    return syntax == LP_SYNTAX_PLAYWRIGHT ? lp_playwright_wrap(tried, target->syntax)
                                          : g_steal_pointer(&tried);
}

/* Only a chain that is one selector can be checked here. */
static char *respelled(lp_target target, lp_syntax syntax, const lp_kept_conditions *kept,
                       const char *broken)
{
    g_autoptr(lp_chain) chain = syntax == LP_SYNTAX_PLAYWRIGHT ? lp_chain_parse(broken) : NULL;
    if (chain && chain->count == 1 && lp_text_equal(chain->steps->method, "locator") &&
        !chain->steps->has_options) {
        broken = chain->steps->argument.text;
        target.syntax = lp_text_equal(lp_locator_guess_strategy(broken), "xpath") ? LP_SYNTAX_XPATH
                                                                                  : LP_SYNTAX_CSS;
    } else if (syntax == LP_SYNTAX_PLAYWRIGHT) {
        return NULL;
    }
    return if_hit(&target, lp_kept_conditions_respell(kept, broken), syntax);
}

static char *with_claims_added(lp_target *target, lp_syntax syntax, const lp_kept_conditions *kept)
{
    g_autofree char *base = lp_suggest_for(*target, target->syntax, NULL, NULL);
    return base ? if_hit(target,
                         lp_kept_conditions_append(kept, base, target->syntax, target->page,
                                                   *target->elements),
                         syntax)
                : NULL;
}

char *lp_suggest_for(lp_target target, lp_syntax syntax, const lp_kept_conditions *kept,
                     const char *broken)
{
    const lp_page *page = target.page;
    const lp_node *elements = target.elements, scope = target.scope;
    size_t count = target.count;
    bool for_playwright = syntax == LP_SYNTAX_PLAYWRIGHT;
    lp_node root = count ? page->nodes[*elements].tree : LP_ROOT, host = page->nodes[root].parent;
    if (for_playwright && root > scope) { /* it enters a shadow root from its host */
        target.scope = root;
        g_autofree char *inner = lp_suggest_for(target, syntax, kept, NULL);
        if (!inner || host == scope)
            return g_steal_pointer(&inner);
        g_autofree char *outer = lp_suggest(page, scope, &host, 1, syntax);
        return outer ? g_strconcat(outer, ".", inner, NULL) : NULL;
    }
    for (size_t i = 0; i < count; i++)
        if (elements[i] == scope || !lp_page_contains(page, scope, elements[i]) ||
            page->nodes[elements[i]].kind != LP_ELEMENT ||
            page->nodes[elements[i]].tree != page->nodes[scope].tree)
            return NULL;
    if (count == 0)
        return NULL;
    target.syntax = for_playwright ? LP_SYNTAX_XPATH : syntax;
    target.budget = lp_budget_of(LP_MAX_SUGGEST_WORK);
    bool has_claims = lp_kept_conditions_have_claim(kept);
    char *best = has_claims && broken ? respelled(target, syntax, kept, broken) : NULL;
    if (!best)
        best = cheapest_hit(&target, syntax, kept);
    if (best || (for_playwright && page->nodes[scope].kind == LP_SHADOW_ROOT))
        return best;
    if (has_claims)
        return with_claims_added(&target, syntax, kept);
    /* A path is cheap to check, so even a page that spent the budget gets a locator. */
    return count == 1 ? if_hit(&target, lp_absolute_path(&target), syntax) : NULL;
}

char *lp_suggest_keeping(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                         lp_syntax syntax, const lp_kept_conditions *kept, const char *broken)
{
    return lp_suggest_for((lp_target){page, scope, elements, count, .is_for_test = true}, syntax,
                          kept, broken);
}

char *lp_suggest(const lp_page *page, lp_node scope, const lp_node *elements, size_t count,
                 lp_syntax syntax)
{
    return lp_suggest_for((lp_target){page, scope, elements, .count = count}, syntax, NULL, NULL);
}
