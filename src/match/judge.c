#include "match/judge.h"

#include "match/explain.h"
#include "match/rules.h"

static const double least_score = 0.55, least_lead = 0.1;

static double score(const lp_alignment *alignment, const lp_element *old, const lp_element *new)
{
    const lp_pairing *claim = lp_new_pairing(alignment, new);
    double sum = 0.6 * lp_likeness(old, new) + 0.25 * lp_likeness_around(old, new);
    bool is_renamed = lp_phrase_spelling(old->traits[LP_NAME], new->traits[LP_NAME]) < 0.3F;
    bool keeps_class = old->traits[LP_CLASS] && old->traits[LP_CLASS] == new->traits[LP_CLASS];
    if (claim->partner == old)
        return sum + (is_renamed && !keeps_class ? 0.2 : 0.3);
    if (claim->partner && !lp_element_overlaps(claim->partner, old))
        return sum - (claim->ground >= LP_BY_SIBLINGS ? 0.3 : 0.05);
    return sum;
}

void lp_judge_element(lp_judge *judge, const lp_query *query, const lp_element *target,
                      lp_match *match)
{
    const lp_alignment *alignment = judge->alignment;
    const lp_profile *page = alignment->new;
    for (const lp_element *at = page->elements; at < page->elements + page->count; at++)
        if (lp_query_reaches(query, page->page, at->node) &&
            (at->role == LP_ROLE_UNSEEN) == (target->role == LP_ROLE_UNSEEN))
            lp_match_add(match, at->node, score(alignment, target, at));
    lp_match_rank(match);
    g_autofree char *wanted = lp_explain_element(alignment->old, target);
    lp_match_decide(match, LP_GONE, "%s seems gone: nothing on the page is like it", wanted);
    if (match->candidates->len == 0)
        return;

    const lp_candidate *ranked = &g_array_index(match->candidates, lp_candidate, 0);
    const lp_element *best = lp_profile_element(page, ranked->node), *second = NULL;
    double lead = 1;
    for (guint i = 1; i < match->candidates->len && !second; i++) {
        const lp_element *other = lp_profile_element(page, ranked[i].node);
        if (!lp_element_overlaps(other, best)) {
            second = other;
            lead = ranked->score - ranked[i].score;
        }
    }
    match->confidence = CLAMP(ranked->score, 0, 1);
    g_autofree char *found = lp_explain_element(page, best);
    g_autofree char *objection = lp_rules_on_locator(alignment, query, target, best);
    if (!objection)
        objection = lp_rules_on_elements(alignment, target, best);
    if (objection) {
        match->confidence = 0;
        lp_match_decide(match, LP_GONE, "%s seems gone: the nearest is %s, but %s", wanted, found,
                        objection);
    } else if (ranked->score < least_score) {
        lp_match_decide(match, LP_GONE, "%s seems gone: the nearest is %s, which is too unlike it",
                        wanted, found);
    } else if (lead < least_lead) {
        g_autofree char *other = lp_explain_element(page, second);
        lp_match_decide(match, LP_AMBIGUOUS, "%s could be %s or %s", wanted, found, other);
    } else {
        g_autofree char *evidence = lp_explain_evidence(alignment, target, best);
        lp_match_decide(match, LP_FOUND, "%s", evidence);
    }
}
