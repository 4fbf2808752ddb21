#include "locator/published/vote.h"

#include "locator/query/locator.h"

/* The weights are each generator's success rate in the Similo study (Nass and others, 2023). */
static const struct {
    const char *strategy;
    double weight;
} voters[] = {
    {"absolute", 0.17}, {"id-xpath", 0.41}, {"selenium-xpath", 0.49},
    {"montoto", 0.53},  {"robula+", 0.61},
};

GArray *lp_votes_for(const lp_page *old_page, lp_node element, const lp_page *new_page)
{
    GArray *votes = g_array_new(false, true, sizeof(lp_vote));
    for (size_t i = 0; i < G_N_ELEMENTS(voters); i++) {
        g_autofree char *locator = lp_locate(
            old_page, element, lp_strategy_named(voters[i].strategy, NULL), LP_SYNTAX_XPATH);
        g_autoptr(GArray) found = locator ? lp_locator_run(new_page, locator, NULL) : NULL;
        if (!found || found->len != 1)
            continue;
        lp_node chosen = g_array_index(found, lp_node, 0);
        guint at = 0;
        while (at < votes->len && g_array_index(votes, lp_vote, at).element != chosen)
            at++;
        g_array_set_size(votes, MAX(votes->len, at + 1));
        lp_vote *vote = &g_array_index(votes, lp_vote, at);
        *vote =
            (lp_vote){chosen, 1 - (1 - vote->support) * (1 - voters[i].weight), vote->voters + 1};
    }
    return votes;
}
