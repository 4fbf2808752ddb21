/* Which of a run's working locators are likely to break next. */
#ifndef LP_HEAL_ENDING_FRAGILE_LOCATORS_H
#define LP_HEAL_ENDING_FRAGILE_LOCATORS_H

#include "heal/run_log.h"

typedef struct {
    char *locator;
    lp_grade grade;
} lp_fragile;

/* lp_fragile, the riskiest first. */
GPtrArray *lp_fragile_locators(const lp_run_log *log, lp_secrets *secrets);

#endif
