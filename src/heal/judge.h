/* What became of the elements that a locator found when it was recorded. */
#ifndef LP_HEAL_JUDGE_H
#define LP_HEAL_JUDGE_H

#include "heal/run_log.h"

typedef struct {
    lp_state_cache *states;
    const lp_matcher *matcher;
    const lp_find *find;
    const lp_selection *now;
    lp_nearest nearest;
} lp_observation;

/* A heal or a refusal. `nearest` has a hit. */
lp_finding *lp_judge_miss(const lp_observation *c);

/* See lp_heal_is_doubtful. */
bool lp_judge_is_doubtful(const lp_observation *c, const lp_finding *heal);

/* A drift, or NULL if the locator still finds what it meant. */
lp_finding *lp_judge_hit(const lp_observation *c, const GPtrArray *recorded);

/* A refusal for a miss on a page that has no recording. */
lp_finding *lp_judge_other_page(const lp_observation *c, const GPtrArray *recorded);

/* Turns a heal into a refusal, for the reason "CAUSE; it would be ELEMENT". */
void lp_finding_refuse(lp_finding *finding, const char *cause);

#endif
