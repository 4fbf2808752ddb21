/* Writes what a test must do before a locator works: a click that opens a menu, a switch into a
 * frame, a search from a shadow root. It adds whole statements around those that use the locator.
 */
#ifndef LP_FIX_STEPS_H
#define LP_FIX_STEPS_H

#include "fix/uses.h"
#include "store/findings.h"

/* Whether the heal needs more than its new locator. A chain enters frames by itself. */
bool lp_steps_are_needed(const lp_finding *heal);

/* Each lp_mention at which a statement acts by the use's locator, through any constant, field or
 * method that holds it. None if they cannot all be known. */
GArray *lp_steps_find_places(const lp_suite *suite, const lp_use *use);
/* The same, but where a helper acts, its own statement is always the one. */
GArray *lp_steps_find_actions(const lp_suite *suite, const lp_use *use);

/* Adds the heal's steps to the use's changes, at each of its `places`. `all` has those of every use
 * of the heal. Sets the use's problem if that would not be sound. */
void lp_steps_write(const lp_names *names, const lp_finding *heal, const GArray *places,
                    const GArray *all, lp_use *use);

/* What the user must add, as a clause. */
char *lp_steps_describe(const lp_finding *heal);

bool lp_steps_equal(const lp_finding *a, const lp_finding *b);

#endif
