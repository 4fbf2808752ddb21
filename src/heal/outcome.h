/* The fourth question of a heal: did the step do what it did when it was recorded? It goes by the
 * requests and navigation that an action caused, and by the locators that came next. */
#ifndef LP_HEAL_OUTCOME_H
#define LP_HEAL_OUTCOME_H

#include "heal/run_log.h"

/* What could confirm a heal at this step of the recorded trail. */
lp_follow_up lp_outcome_follow_up(const lp_walk *walk, const lp_step *step, lp_element_use use);

/* Ends the run's trails, and gives each listed heal its outcome. `result` is the run's. */
void lp_outcomes_settle(lp_run_log *log, lp_result result);

#endif
