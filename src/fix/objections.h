/* Whether what a run showed speaks against changing one use of a healed locator. */
#ifndef LP_FIX_OBJECTIONS_H
#define LP_FIX_OBJECTIONS_H

#include "fix/reading/test_scope.h"
#include "fix/run_lines.h"

typedef struct {
    lp_test_scope *reach;
    const lp_finding *heal;
    const GPtrArray *rivals; /* lp_finding: all those of its locator */
    const GPtrArray *uses;   /* lp_use: of its locator */
    lp_run_lines *lines;
} lp_hearing;

/* For each locator, an array of its lp_finding. Any of those is its key. */
GHashTable *lp_findings_by_locator(const GPtrArray *findings);

/* Why the heal is not to be written anywhere, or NULL. */
const char *lp_objection_to_heal(const lp_finding *heal);

/* Whether the test's use of the heal is to be trusted. */
bool lp_heal_trusts(const lp_finding *heal, const lp_test *test);

lp_in_scope lp_hearing_reach(const lp_hearing *hearing, lp_mention at);
bool lp_test_reaches_any(lp_test_scope *reach, const lp_test *test, const GPtrArray *uses);

typedef enum {
    LP_NEW_TEXT,
    LP_ONLY_STEP,  /* a step, before the one statement that uses the locator */
    LP_FIRST_STEP, /* a step, after which the same test uses the locator again */
} lp_fix_change_kind;

/* Whether the run's lines show that the heal came from other uses, and another result from this. */
bool lp_hearing_is_of_others(const lp_hearing *hearing, const lp_use *use);

/* Why the use must make no such change at this place, or NULL. */
const char *lp_objection_at(const lp_hearing *hearing, const lp_use *use, lp_mention at,
                            lp_fix_change_kind kind);

#endif
