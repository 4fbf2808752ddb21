#include "match/learned/verdict.h"

#include "match/learned/explain.h"
#include "match/learned/ranking.h"

/* Little is left to go by on a rebuilt page, so all scores are low there, those of wrong candidates
 * too. This applies where the test's own next step or assertion checks the answer. */
static const float rebuilt_threshold = 0.45F;
/* For a trial: the least probability, and how many times that of the next candidate it must be. */
static const float trial_threshold = 0.02F, trial_lead = 2;

/* Fills the candidates, each scored by its probability. Returns the least that is accepted. */
static float rank(const lp_judge *judge, const lp_evidence *evidence, lp_match *match)
{
    lp_forest **stages = (lp_forest **)judge->matcher->model->forests->pdata;
    lp_ranking ranking;
    lp_ranking_make(stages[LP_RANKER], evidence, &ranking);
    float log_odds[LP_FINALISTS];
    const lp_forest *acceptor = stages[LP_ACCEPTOR];
    lp_ranking_judge(acceptor, &ranking, log_odds);
    lp_ranking_list(&ranking, evidence, log_odds, match);
    return acceptor->threshold;
}

static const lp_candidate *runner_up(const lp_profile *page, const lp_match *match)
{
    const lp_candidate *ranked = &g_array_index(match->candidates, lp_candidate, 0);
    for (guint i = 1; i < match->candidates->len; i++)
        if (!lp_element_overlaps(lp_profile_element(page, ranked[i].node),
                                 lp_profile_element(page, ranked->node)))
            return &ranked[i];
    return NULL;
}

/* Whether another element of the old page explains the candidate. */
static bool is_taken(const lp_alignment *alignment, const lp_element *target,
                     const lp_element *candidate)
{
    const lp_element *partner = lp_new_pairing(alignment, candidate)->partner;
    return partner && !lp_element_overlaps(partner, target) &&
           !(lp_rebuilding_has_begun(alignment->rebuilding) &&
             (lp_element_contains(target, partner) || lp_element_contains(partner, target)));
}

/* The difference comes first, since it is what a reviewer must judge. */
static void explain(const lp_alignment *alignment, const lp_element *target, const lp_claim *claim,
                    bool is_identified, lp_match *match)
{
    const lp_profile *page = alignment->new;
    const lp_candidate *first = &g_array_index(match->candidates, lp_candidate, 0),
                       *second = runner_up(page, match);
    const lp_element *best = lp_profile_element(page, first->node);
    g_autofree char *wanted = lp_explain_element(alignment->old, target);
    g_autofree char *found = lp_explain_element(page, best);
    g_autofree char *other =
        second ? lp_explain_element(page, lp_profile_element(page, second->node)) : NULL;
    g_autofree char *stayed = lp_explain_evidence(target, best);
    g_autofree char *changed =
        g_strconcat(claim->differences->str, claim->differences->len ? "; " : NULL, NULL);
    bool was_there = is_taken(alignment, target, best);
    if (claim->objection && (is_identified || (!was_there && lp_roles_agree(target, best))))
        lp_match_decide(match, LP_GONE, "%sthe nearest is %s, but %s; %s", changed, found,
                        claim->objection, stayed);
    else if (is_identified && claim->doubt)
        lp_match_decide(match, LP_FOUND, "%s%s; on trial, since %s", changed, stayed, claim->doubt);
    else if (is_identified)
        lp_match_decide(match, LP_FOUND, "%s%s", changed, stayed);
    else if (second && second->score >= 0.2)
        lp_match_decide(match, LP_AMBIGUOUS, "%s could be %s or %s", wanted, found, other);
    else if (first->score >= 0.5)
        lp_match_decide(match, LP_AMBIGUOUS, "%s%s may be %s, but that is not sure enough; %s",
                        changed, wanted, found, stayed);
    else
        lp_match_decide(match, LP_GONE, "%s seems gone: the nearest is %s, %s", wanted, found,
                        was_there ? "which was there before too" : "which is too unlike it");
    if (match->verdict == LP_FOUND && second)
        match->runner_up = g_strdup_printf("%s, at %.2f", other, second->score);
}

void lp_judge_adopt(lp_match *match, lp_claim *claim, double identity)
{
    match->confidence = claim->objection ? 0 : identity * claim->belief;
    match->drops_class = claim->drops_class;
    match->is_on_trial |= claim->doubt != NULL;
    match->looks_changed = claim->looks_changed;
    lp_kept_conditions_free(match->kept);
    match->kept = g_steal_pointer(&claim->kept);
}

static bool is_of_same_sort(const lp_element *old, const lp_element *new)
{
    return (old->control && new->control) || (old->unit->has_fellow && new->unit->has_fellow) ||
           (old->end_run - old->first_run > 1 && old->traits[LP_TAG] == new->traits[LP_TAG]);
}

static bool holds_within(const lp_condition *condition, const lp_profile *page,
                         const lp_element *element, lp_budget *budget)
{
    for (const lp_element *at = element; at < element + element->size; at++)
        if (lp_condition_holds(condition, page->page, at->node, budget))
            return true;
    return false;
}

/* Another shown element of its kind that has the text, and was no other one before. */
static bool has_rival(const lp_alignment *alignment, const lp_condition *condition,
                      const lp_element *best, lp_budget *budget)
{
    const lp_profile *page = alignment->new;
    for (const lp_element *at = page->elements + 1; at < page->elements + page->count; at++)
        if (!at->is_hidden && !lp_element_contains(at, best) && !lp_element_contains(best, at) &&
            at->role == best->role && lp_new_pairing(alignment, at)->ground < LP_PAIRED_BY_TRAITS &&
            (at->path == best->path ? holds_within(condition, page, at, budget)
                                    : lp_condition_holds(condition, page->page, at->node, budget)))
            return true;
    return lp_budget_spent(budget);
}

/* The test itself says which one it means, as in //li[contains(., 'Ann')] or //li[h2='Ann'], and on
 * a rebuilt page that is all that a row or a control has left to be known by. */
static bool is_singled_out_by_text(const lp_alignment *alignment, const lp_query *query,
                                   const lp_element *target, const lp_element *best)
{
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    for (guint i = 0; is_of_same_sort(target, best) && i < query->conditions->parts->len; i++) {
        const lp_locator_part *part = query->conditions->parts->pdata[i];
        LP_EACH_CONDITION (part, condition) {
            if (part->place == LP_PART_ABOVE || condition->kind != LP_ASKS_TEXT ||
                condition->is_alternative ||
                !holds_within(condition, alignment->old, target, &budget) ||
                !holds_within(condition, alignment->new, best, &budget))
                continue;
            bool is_anothers = is_taken(alignment, target, best) &&
                               holds_within(condition, alignment->old,
                                            lp_new_pairing(alignment, best)->partner, &budget);
            return !is_anothers && !has_rival(alignment, condition, best, &budget);
        }
    }
    return false;
}

void lp_judge_element(lp_judge *judge, const lp_query *query, const lp_element *target,
                      lp_match *match)
{
    const lp_alignment *alignment = judge->study->alignment;
    lp_evidence evidence;
    lp_lap(judge->matcher->stopwatch, LP_T_PREPARE);
    lp_evidence_gather(judge->study, query, target, &evidence);
    lp_lap(judge->matcher->stopwatch, LP_T_FEATURES);
    if (evidence.count == 0) {
        g_autofree char *wanted = lp_explain_element(alignment->old, target);
        lp_match_decide(match, LP_GONE, "%s seems gone: there is no element to consider", wanted);
        return;
    }
    float threshold = rank(judge, &evidence, match);
    lp_candidate *first = &g_array_index(match->candidates, lp_candidate, 0);
    const lp_element *best = lp_profile_element(alignment->new, first->node);
    bool is_rebuilt = query->conditions &&
                      lp_rebuilding_is_around(alignment->rebuilding, target->node, best->node);
    if (is_rebuilt && query->use != LP_USE_PRESENCE)
        threshold = MIN(threshold, rebuilt_threshold);
    bool is_open = first->score < threshold && !is_taken(alignment, target, best);
    if (first->score < threshold &&
        (is_rebuilt || (query->conditions && lp_rebuilding_has_begun(alignment->rebuilding))) &&
        is_singled_out_by_text(alignment, query, target, best))
        first->score = threshold;
    const lp_candidate *second = runner_up(alignment->new, match);
    g_autoptr(lp_claim) claim = lp_claim_check(alignment, query, target, best, false);
    /* Either its caption or the rest of it must vouch for it. */
    bool is_guess = is_open && first->score < threshold &&
                    first->score >= (claim->is_reworded ? rebuilt_threshold : trial_threshold) &&
                    (!second || first->score >= trial_lead * second->score) &&
                    lp_claim_may_be_tried(alignment, query, target, best);
    if (is_guess && !claim->doubt)
        claim->doubt = "little else is as it was";
    explain(alignment, target, claim, is_guess || first->score >= threshold, match);
    lp_judge_adopt(match, claim, first->score);
}
