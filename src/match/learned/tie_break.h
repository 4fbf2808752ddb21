/* A language model's say in a match that the trees leave open. It can overrule no rule. */
#ifndef LP_MATCH_LEARNED_TIE_BREAK_H
#define LP_MATCH_LEARNED_TIE_BREAK_H

#include "match/learned/verdict.h"

/* Puts an ambiguous match to the matcher's adviser, if it has one. The adviser may pick one of the
 * likely candidates that no rule forbids, or say that none is the target. */
void lp_tie_break(const lp_judge *judge, const lp_query *query, lp_match *match);

#endif
