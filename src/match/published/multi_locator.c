/* The multi-locator vote as a matcher. Like the original, it answers whenever any locator does. */
#include "locator/published/vote.h"
#include "match/method.h"

typedef struct {
    const lp_page *old_page, *new_page;
} pages;

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    return g_memdup2(&(pages){old_page, new_page}, sizeof(pages));
}

static void match_by_vote(void *work, const lp_query *query, lp_match *match)
{
    const pages *pair = work;
    g_autoptr(GArray) votes = lp_votes_for(pair->old_page, query->targets[0], pair->new_page);
    for (guint i = 0; i < votes->len; i++) {
        const lp_vote *vote = &g_array_index(votes, lp_vote, i);
        if (!lp_query_reaches(query, pair->new_page, vote->element))
            continue;
        lp_match_add(match, vote->element, vote->support);
        if (vote->support > match->confidence) {
            match->confidence = vote->support;
            lp_match_decide(match, LP_FOUND, "%d of the five locators voted for it", vote->voters);
        }
    }
    lp_match_rank(match);
}

const lp_method lp_method_multi_locator = {.name = "multi-locator",
                                           .needs_whole_page = true,
                                           .prepare = prepare,
                                           .release = g_free,
                                           .match = match_by_vote};
