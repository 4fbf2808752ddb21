#include "base/text.h"
#include "locator/published/generators.h"
#include "locator/write/playwright_chain.h"

enum { CSS = 1 << LP_SYNTAX_CSS, XPATH = 1 << LP_SYNTAX_XPATH };

static char *generate_absolute(lp_target *target)
{
    return lp_absolute_path(target);
}

static const struct lp_strategy {
    const char *name;
    char *(*generate)(lp_target *target); /* NULL for limpet's own */
    unsigned syntaxes;
} strategies[] = {
    {"default", NULL, CSS | XPATH},
    {"absolute", generate_absolute, CSS | XPATH},
    {"relative", lp_generate_relative, XPATH},
    {"id-xpath", lp_generate_id_xpath, XPATH},
    {"robula", lp_generate_robula, XPATH},
    {"robula+", lp_generate_robula_plus, XPATH},
    {"montoto", lp_generate_montoto, XPATH},
    {"katalon", lp_generate_katalon, XPATH},
    {"selenium-xpath", lp_generate_selenium_xpath, XPATH},
    {"selenium-css", lp_generate_selenium_css, CSS},
    {"hook", lp_generate_hook, CSS | XPATH},
};

const lp_strategy *lp_strategy_at(size_t index)
{
    return index < G_N_ELEMENTS(strategies) ? &strategies[index] : NULL;
}

const lp_strategy *lp_strategy_named(const char *name, lp_error *err)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++) {
        if (!name || lp_text_equal(strategies[i].name, name))
            return &strategies[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", strategies[i].name);
    }
    lp_fail(err, LP_E_INPUT, "there is no strategy '%.40s'; choose from %s", name, names->str);
    return NULL;
}

const char *lp_strategy_name(const lp_strategy *strategy)
{
    return strategy->name;
}

lp_syntax lp_strategy_syntax(const lp_strategy *strategy)
{
    return strategy->syntaxes & XPATH ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS;
}

bool lp_strategy_writes(const lp_strategy *strategy, lp_syntax syntax)
{
    return syntax == LP_SYNTAX_PLAYWRIGHT || strategy->syntaxes & 1U << syntax;
}

char *lp_locate(const lp_page *page, lp_node element, const lp_strategy *strategy, lp_syntax syntax)
{
    if (element <= LP_ROOT || element >= page->count || !lp_strategy_writes(strategy, syntax) ||
        page->nodes[element].kind != LP_ELEMENT || page->nodes[element].tree != LP_ROOT)
        return NULL;
    if (!strategy->generate)
        return lp_suggest(page, LP_ROOT, &element, 1, syntax);
    bool for_playwright = syntax == LP_SYNTAX_PLAYWRIGHT;
    lp_target target = {page,
                        LP_ROOT,
                        &element,
                        1,
                        for_playwright ? lp_strategy_syntax(strategy) : syntax,
                        .budget = lp_budget_of(LP_MAX_SUGGEST_WORK)};
    g_autofree char *locator = strategy->generate(&target);
    target.budget.work_left = LP_MAX_SUGGEST_WORK;
    if (!locator || !lp_target_is_hit(&target, locator))
        return NULL;
    return for_playwright ? lp_playwright_wrap(locator, target.syntax) : g_steal_pointer(&locator);
}
