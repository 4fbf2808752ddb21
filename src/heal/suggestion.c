#include "heal/suggestion.h"

#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/write/replacement.h"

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

static lp_target target_of(const lp_page *page, lp_node scope, const GArray *nodes)
{
    return (lp_target){page, scope, (const lp_node *)(void *)nodes->data, nodes->len,
                       .is_for_test = true};
}

static void suggest_on(lp_finding *finding, const lp_observation *c, const lp_page *page,
                       const lp_match *match)
{
    const lp_find *find = c->find;
    bool is_chain = lp_text_equal(find->strategy, LP_CHAIN_STRATEGY);
    /* The steps that lead to the element's frame stay as they are. */
    int frames = is_chain ? (int)lp_playwright_frames_length(find->value) : 0;
    lp_broken_locator broken = {
        find->strategy,
        find->value + frames,
        target_of(lp_selection_page(c->states, &finding->before), finding->before.scope,
                  finding->before.nodes),
        target_of(page, c->now->scope, match->elements),
        match->kept,
        find->wants_list,
    };
    broken.now.avoids_text =
        find->wants_list || (c->nearest.hit && c->nearest.hit->flags & LP_READ_FROM);
    const char *strategy;
    lp_run_log_let_go(c->log);
    g_autofree char *text = lp_replacement_write(&broken, &strategy);
    lp_run_log_take_back(c->log);
    if (!text)
        return;
    lp_text_take(&finding->suggestion, g_strdup_printf("%.*s%s", frames, find->value, text));
    lp_text_take(&finding->new_strategy, g_strdup(strategy));
}

void lp_suggest_lead(lp_lead *lead, const char *strategy, const lp_page *page, lp_node scope,
                     lp_node element)
{
    lp_broken_locator none = {strategy, .now = {page, scope, &element, 1, .is_for_test = true}};
    char *text = lp_replacement_write(&none, &strategy);
    lp_text_take(&lead->strategy, g_strdup(text ? strategy : ""));
    lp_text_take(&lead->locator, text ? text : g_strdup(""));
}

/* Suggestions avoid what is masked, so values that prove to be generated are masked in a copy. */
void lp_suggest_replacement(lp_finding *finding, const lp_observation *c, const lp_page *page,
                            const lp_match *match)
{
    const GArray *nodes = match->elements;
    const lp_page *old_page = lp_selection_page(c->states, &finding->before);
    g_autofree lp_node_data *copies = g_memdup2(page->nodes, (size_t)page->count * sizeof *copies);
    lp_node_data *element = &copies[lp_first_node(nodes)];
    g_autofree lp_attribute *attributes =
        g_memdup2(element->attributes, element->attribute_count * sizeof *attributes);
    lp_node recorded = lp_first_node(finding->before.nodes);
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
