/* The third question of a heal: can a person use the element now? */
#ifndef LP_HEAL_REACHING_H
#define LP_HEAL_REACHING_H

#include "heal/judge.h"

/* As lp_judge_match, but a copy that can be used is preferred to one that cannot. `*reach` is that
 * of a single element that is found, as far as the test's use of it needs. */
lp_match *lp_reaching_match(const lp_observation *c, const lp_page *old_page, const lp_page *page,
                            lp_reach *reach);

/* Of a match that found nothing: its best candidate, if that is newly hidden and has the recorded
 * element's caption. Otherwise LP_NO_NODE. */
lp_node lp_reaching_find_hidden(const lp_observation *c, const lp_page *old_page,
                                const lp_page *page, const lp_match *match);

/* Sets the suggestion, and the steps into any frames and shadow roots on the way. */
void lp_reaching_suggest(lp_finding *finding, const lp_observation *c, const lp_page *page,
                         const lp_match *match);

/* Refuses a heal that is out of reach, and has the reason say what is in the way. */
void lp_reaching_explain(lp_finding *finding, const lp_observation *c, const lp_page *page,
                         const lp_judgement *judgement);

#endif
