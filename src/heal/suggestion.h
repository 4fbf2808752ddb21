/* The locator to write in place of a broken one. */
#ifndef LP_HEAL_SUGGESTION_H
#define LP_HEAL_SUGGESTION_H

#include "heal/judge.h"

/* Sets the finding's suggestion, if there is a locator for the match's elements that keeps every
 * claim. */
void lp_suggest_replacement(lp_finding *finding, const lp_observation *c, const lp_page *page,
                            const lp_match *match);

/* Gives the lead a locator for the element, from `scope`, in the syntax of `strategy` if it can. */
void lp_suggest_lead(lp_lead *lead, const char *strategy, const lp_page *page, lp_node scope,
                     lp_node element);

#endif
