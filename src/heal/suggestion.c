#include "heal/suggestion.h"

#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/write/suggest.h"

/* As from "btn_7Qx" to "btn_2Lm": it will be another again on the next load. */
static bool was_regenerated(const char *then, const char *now)
{
    if (!then || !now || lp_text_equal(then, now))
        return false;
    size_t stem = 0;
    for (size_t i = 0; then[i] == now[i]; i++)
        stem = g_ascii_isalnum(then[i]) && !g_ascii_isdigit(then[i + 1]) ? stem : i + 1;
    return (stem || strlen(then) == strlen(now)) &&
           strpbrk(then + stem, G_CSET_DIGITS G_CSET_A_2_Z) &&
           strpbrk(now + stem, G_CSET_DIGITS G_CSET_A_2_Z);
}

/* The steps that lead to the element's frame stay as they are. */
static void suggest_chain(lp_finding *finding, const char *old_chain, const lp_page *page,
                          const lp_match *match)
{
    const GArray *nodes = match->elements;
    int kept = (int)lp_playwright_frames_length(old_chain);
    g_autofree char *steps =
        lp_suggest_keeping(page, LP_ROOT, (lp_node *)nodes->data, nodes->len, LP_SYNTAX_PLAYWRIGHT,
                           match->kept, old_chain + kept);
    if (!steps)
        return;
    lp_text_take(&finding->suggestion, g_strdup_printf("%.*s%s", kept, old_chain, steps));
    lp_text_take(&finding->new_strategy, g_strdup(LP_CHAIN_STRATEGY));
}

static bool is_fragile(const char *strategy, const char *value)
{
    g_autoptr(lp_locator) locator = lp_locator_parse(strategy, value, NULL);
    return !locator || lp_locator_grade(locator).is_fragile;
}

/* In the suite's own syntax, unless only the other has a sound locator, as for a row that is known
 * by its text. */
static void suggest_on(lp_finding *finding, const lp_observation *c, const lp_page *page,
                       const lp_match *match)
{
    const GArray *nodes = match->elements;
    if (lp_text_equal(c->find->strategy, LP_CHAIN_STRATEGY)) {
        suggest_chain(finding, c->find->value, page, match);
        return;
    }
    /* XPath cannot start from a shadow root. */
    bool in_shadow = page->nodes[c->now->scope].tree != LP_ROOT;
    bool xpath = lp_text_equal(c->find->strategy, "xpath"), is_sound = false;
    for (int attempt = 0; attempt < 2 && !is_sound; attempt++, xpath = !xpath) {
        const char *strategy = xpath ? "xpath" : "css selector";
        g_autofree char *text =
            xpath && in_shadow
                ? NULL
                : lp_suggest_keeping(page, c->now->scope, (lp_node *)nodes->data, nodes->len,
                                     xpath ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS, match->kept,
                                     lp_text_equal(strategy, c->find->strategy) ? c->find->value
                                                                                : NULL);
        is_sound = text && !is_fragile(strategy, text);
        if (is_sound || (text && !*finding->suggestion)) {
            lp_text_take(&finding->suggestion, g_steal_pointer(&text));
            lp_text_take(&finding->new_strategy, g_strdup(strategy));
        }
    }
}

void lp_suggest_lead(lp_lead *lead, const char *strategy, const lp_page *page, lp_node scope,
                     lp_node element)
{
    g_autoptr(lp_finding) finding = lp_finding_new(LP_HEALED);
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof element);
    lp_match match = {.elements = g_array_append_val(elements, element)};
    lp_observation c = {.find = &(lp_find){.strategy = strategy, .value = ""},
                        .now = &(lp_selection){.scope = scope}};
    suggest_on(finding, &c, page, &match);
    lp_text_take(&lead->strategy, g_strdup(finding->new_strategy));
    lp_text_take(&lead->locator, g_strdup(finding->suggestion));
}

/* Suggestions avoid what is masked, so values that prove to be generated are masked in a copy. */
void lp_suggest_replacement(lp_finding *finding, const lp_observation *c, const lp_page *page,
                            const lp_match *match)
{
    const GArray *nodes = match->elements;
    const lp_page *old_page = lp_selection_page(c->states, &finding->before);
    g_autofree lp_node_data *copies = g_memdup2(page->nodes, (size_t)page->count * sizeof *copies);
    lp_node_data *element = &copies[g_array_index(nodes, lp_node, 0)];
    g_autofree lp_attribute *attributes =
        g_memdup2(element->attributes, element->attribute_count * sizeof *attributes);
    lp_node recorded = g_array_index(finding->before.nodes, lp_node, 0);
    for (unsigned i = 0; i < element->attribute_count; i++) {
        const char *name = attributes[i].name;
        if (lp_text_has_word("id name", name) &&
            was_regenerated(lp_page_attribute(old_page, recorded, name), attributes[i].value))
            attributes[i].value = LP_MASK;
    }
    element->attributes = attributes;
    lp_page masked = *page;
    masked.nodes = copies;
    suggest_on(finding, c, &masked, match);
}
