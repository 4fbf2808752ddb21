/* The least change to a broken locator that makes it find its elements again. What still holds
 * stays as it is spelled, so the locator keeps its scope and style, and any value that the suite
 * fills in at run time. */
#ifndef LP_LOCATOR_WRITE_REPAIR_H
#define LP_LOCATOR_WRITE_REPAIR_H

#include "locator/write/target.h"

typedef struct {
    const char *strategy, *value;   /* a chain is without the steps that lead to its frame */
    lp_target then, now;            /* what it found, and what it must find */
    const lp_kept_conditions *kept; /* or NULL */
    bool wants_list;
} lp_broken_locator;

/* In the locator's own syntax; it may be the locator itself. NULL if no small change will do.
 * `*counts` is set if the change rests on a new position. */
char *lp_repair(const lp_broken_locator *broken, lp_syntax syntax, bool *counts);

#endif
