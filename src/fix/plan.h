/* Decides which uses of each healed locator change, and makes those edits. */
#ifndef LP_FIX_PLAN_H
#define LP_FIX_PLAN_H

#include "fix/fix.h"

/* Fills the fix's notes, and edits the patches of its sources. `working` is an array of lp_finding,
 * for the locators that needed no heal, or NULL. */
void lp_plan_heals(lp_fix *fix, const GPtrArray *working);

#endif
