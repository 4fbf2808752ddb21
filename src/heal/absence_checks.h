/* Checks that a renamed locator finds nothing. They pass whatever the page shows, so they are
 * listed and `fix` changes them. They are never healed, which could fail a test that is right. */
#ifndef LP_HEAL_ABSENCE_CHECKS_H
#define LP_HEAL_ABSENCE_CHECKS_H

#include "heal/run_log.h"

/* Adds a refusal to `listed` for each such check. Call it when the run has ended and `listed` holds
 * only findings that stand. `result` stands for tests whose own is unknown. */
void lp_absence_checks_list(lp_run_log *log, lp_result result);

#endif
