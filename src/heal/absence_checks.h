/* Checks that a renamed locator finds nothing, which pass whatever the page shows. In a test that
 * got a heal they follow the element, or limpet would turn a failure into a pass. Elsewhere that
 * could fail a test that is right, so they are only listed, and `fix` changes them. */
#ifndef LP_HEAL_ABSENCE_CHECKS_H
#define LP_HEAL_ABSENCE_CHECKS_H

#include "heal/judge.h"

/* Whether the find's test got a heal, and its locator is known to be broken too. */
bool lp_absence_follows_heal(lp_run_log *log, const lp_find *find);
/* A heal to the element that should have gone, if it is still there; or NULL. */
lp_finding *lp_absence_follow(const lp_observation *c, const char *screen);
/* Where it has gone, what to list so that the check is mended all the same; or NULL. */
lp_finding *lp_absence_explain(const lp_observation *c);

/* Adds a refusal to `listed` for each such check. Call it when the run has ended and `listed` holds
 * only findings that stand. `result` stands for tests whose own is unknown. */
void lp_absence_checks_list(lp_run_log *log, lp_result result);

#endif
