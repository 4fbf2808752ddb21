/* Writes each test's recordings when it ends, on a thread of its own, so that a run which is killed
 * loses only the tests under way. See lp_store_put_drafts. */
#ifndef LP_HEAL_ENDING_DRAFTS_H
#define LP_HEAL_ENDING_DRAFTS_H

#include "heal/run.h"
#include "heal/running_tests.h"

typedef struct lp_drafts lp_drafts;

/* Borrows its arguments. Stop it before lp_run_finish. */
lp_drafts *lp_drafts_start(lp_run *run, lp_running_tests *running_tests);
void lp_drafts_stop(lp_drafts *drafts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_drafts, lp_drafts_stop)

#endif
