/* A miss that looks like a recorded one is passed on in silence, since it may be a wait or a check
 * for absence. If its test fails before the next find, it is listed after all. */
#ifndef LP_HEAL_ENDING_LAST_MISSES_H
#define LP_HEAL_ENDING_LAST_MISSES_H

#include "heal/ending/commit.h"

/* Lists each as a refusal, unless it is listed already. */
void lp_last_misses_list(const lp_commit *commit);

#endif
