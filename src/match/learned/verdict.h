/* The default matcher's verdicts, on pages that are aligned from the query's scopes down. */
#ifndef LP_MATCH_LEARNED_VERDICT_H
#define LP_MATCH_LEARNED_VERDICT_H

#include "match/claim/claim.h"
#include "match/features/shortlist.h"

typedef struct {
    const lp_matcher *matcher;
    lp_study *study;
} lp_judge;

/* Gives the match the claim's confidence and what a suggestion must keep, which it takes. */
void lp_judge_adopt(lp_match *match, lp_claim *claim, double identity);

/* As lp_method's `match`, for one target. */
void lp_judge_element(lp_judge *judge, const lp_query *query, const lp_element *target,
                      lp_match *match);

/* As lp_method's `match_list`. */
void lp_judge_list(lp_judge *judge, const lp_query *query, lp_match *match);

#endif
