/* The end of a run: its findings, and its write to the store. */
#ifndef LP_HEAL_ENDING_FINISH_H
#define LP_HEAL_ENDING_FINISH_H

#include "heal/ending/fragile_locators.h"

typedef struct {
    GPtrArray *findings; /* lp_finding, grouped */
    GPtrArray *fragile;  /* lp_fragile: working locators that are likely to break, worst first */
    int finds, snapshots, new_locators;
    bool saved;
    bool had_trouble; /* and said so */
} lp_run_summary;

/* `result` stands for tests whose own is unknown. Replaces the findings written before `since`, in
 * microseconds since 1970. */
lp_run_summary *lp_run_finish(lp_run *run, lp_result result, int64_t since);
void lp_run_summary_free(lp_run_summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_run_summary, lp_run_summary_free)

#endif
