/* Whether a locator that finds something finds another element than it did. */
#ifndef LP_HEAL_DRIFT_H
#define LP_HEAL_DRIFT_H

#include "heal/judge.h"

/* A drift, or NULL if the locator still finds what it meant. */
lp_finding *lp_judge_hit(const lp_observation *c, const GPtrArray *recorded);

#endif
