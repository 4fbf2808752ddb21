/* The locator to write in place of a broken one: the old one repaired, or else a new one. */
#ifndef LP_LOCATOR_WRITE_REPLACEMENT_H
#define LP_LOCATOR_WRITE_REPLACEMENT_H

#include "locator/write/repair.h"

/* NULL if no locator finds the elements and keeps every claim. It has the old strategy, unless only
 * another has a sound locator, as for a row that is known by its text. With a `value` of NULL there
 * is no old locator, and `then` is not read. */
char *lp_replacement_write(const lp_broken_locator *broken, const char **strategy);

#endif
