/* Whether what a run showed speaks against changing one use of a healed locator. */
#ifndef LP_FIX_OBJECTIONS_H
#define LP_FIX_OBJECTIONS_H

#include "fix/reading/test_scope.h"
#include "fix/use.h"

typedef struct {
    lp_test_scope *reach;
    const lp_finding *heal;
    const GPtrArray *rivals; /* lp_finding: the others of its locator */
    const GPtrArray *uses;   /* lp_use: of its locator */
} lp_hearing;

/* Why the heal is not to be written anywhere, or NULL. */
const char *lp_objection_to_heal(const lp_finding *heal);

/* Whether the test's use of the heal is to be trusted. */
bool lp_heal_trusts(const lp_finding *heal, const lp_test *test);

lp_in_scope lp_hearing_reach(const lp_hearing *hearing, lp_mention at);
bool lp_test_reaches_any(lp_test_scope *reach, const lp_test *test, const GPtrArray *uses);

/* Why the text at this place must stay, or NULL. With `is_step`, statements are to be added there.
 */
const char *lp_objection_at(const lp_hearing *hearing, lp_mention at, bool is_step);

#endif
