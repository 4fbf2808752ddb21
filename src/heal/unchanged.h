/* Evidence that a locator misses although the application is as it was: the test, its data or its
 * timing differ. Each holds in any language. The observation's `nearest` has a hit. */
#ifndef LP_HEAL_UNCHANGED_H
#define LP_HEAL_UNCHANGED_H

#include "heal/judge.h"

/* One earlier run saw both this state and that of the hit, so one release shows both. */
bool lp_unchanged_one_run_saw_both(const lp_observation *c);

/* The locator has found what it meant on this screen in this run. */
bool lp_unchanged_worked_here(const lp_observation *c);

/* Only a position fails, in a list whose rows are fewer or in another order.
 * `conditions` are the locator's, and may be NULL, here and below. */
bool lp_unchanged_but_for_rows(const lp_observation *c, const lp_page *old_page,
                               const lp_page *page, lp_node candidate,
                               const lp_conditions *conditions);

/* The locator tests wording, and the page declares another language than it did. */
bool lp_unchanged_but_for_language(const lp_page *old_page, lp_node target, const lp_page *page,
                                   lp_node candidate, const lp_conditions *conditions);

#endif
