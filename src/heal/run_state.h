/* The inside of a run, for run.c, miss.c and ending/. Its lock must be held. */
#ifndef LP_HEAL_RUN_STATE_H
#define LP_HEAL_RUN_STATE_H

#include "heal/judge.h"

struct lp_run {
    const lp_run_options *options;
    GMutex lock;
    lp_run_log *log;
    lp_store *drafting; /* the handle that has written drafts, or NULL */
    bool store_failed;
    GHashTable *warnings;
    GHashTable *restless; /* the screens, and the sets of animations, that outlasted a wait */
    int finds, snapshots;
};

/* Finds the recordings for a miss, and judges it. `reach` is the member of capture.js's line. */
lp_heal *lp_miss_observe(lp_run *run, lp_locator_log *entry, lp_observation *c, json_object *reach);

/* The observation's screen: that of its nearest recording, or else one of this run. */
char *lp_observed_screen(lp_run *run, lp_locator_log *entry, const lp_observation *c);

#endif
