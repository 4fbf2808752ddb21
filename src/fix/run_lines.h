/* Which uses of a locator the run's finds came from, by the lines that a client sent with them. A
 * line counts only while its file is as it was run. Otherwise each answer is false, which leaves
 * the matter to the tests' names. */
#ifndef LP_FIX_RUN_LINES_H
#define LP_FIX_RUN_LINES_H

#include "fix/uses.h"
#include "store/findings.h"

typedef struct lp_run_lines lp_run_lines;

/* Borrows the suite. Each lp_use that is asked about must outlive it. */
lp_run_lines *lp_run_lines_new(const lp_suite *suite);
void lp_run_lines_free(lp_run_lines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_run_lines, lp_run_lines_free)

/* In each, `places` is an array of lp_place or NULL, and `uses` has every lp_use of the locator. */

/* Whether a statement that acts by the use is at one of the places. */
bool lp_run_lines_reach(lp_run_lines *lines, const GPtrArray *places, const lp_use *use);

/* Whether at one of them, no other of the uses could have been meant. */
bool lp_run_lines_single_out(lp_run_lines *lines, const GPtrArray *places, const lp_use *use,
                             const GPtrArray *uses);

/* Whether each place is known to be that of other uses, which this one's changes leave alone. */
bool lp_run_lines_spare(lp_run_lines *lines, const GPtrArray *places, const lp_use *use,
                        const GPtrArray *uses);

/* The same, whatever the changes. */
bool lp_run_lines_pass_by(lp_run_lines *lines, const GPtrArray *places, const lp_use *use,
                          const GPtrArray *uses);

/* Whether each place now has the new locator and not the old. This one reads an edited file too, so
 * no change may rest on it. */
bool lp_run_lines_are_fixed(lp_run_lines *lines, const GPtrArray *places, const GPtrArray *uses,
                            const GPtrArray *new_uses);

#endif
