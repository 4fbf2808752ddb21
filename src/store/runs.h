/* The last run, and how its findings replace those before it. Times are in microseconds since
 * 1970. */
#ifndef LP_STORE_RUNS_H
#define LP_STORE_RUNS_H

#include "store/store.h"

typedef struct {
    int64_t started;
    int64_t ended; /* 0 if it was killed, or is still going */
    char *command; /* with no secret in it */
    int code;      /* the suite's, or -1 if there is none */
    int finds;
} lp_run_record;

/* Call when a run starts, which makes every finding an earlier one, and again when it has ended.
 * Waits only briefly for a locked store. */
bool lp_store_put_run(lp_store *store, const lp_run_record *run, lp_error *err);

/* lp_run_record: the last run, or one for each merged shard. Format 1 has none. */
GPtrArray *lp_store_last_runs(lp_store *store);

/* Drops the findings written before `since`, but for the part that happened in tests whose names
 * are not in the set `ran`. Dates `findings`, which the caller then puts. Needs lp_store_begin. */
bool lp_store_make_way_for(lp_store *store, const GPtrArray *findings, GHashTable *ran,
                           int64_t since, lp_error *err);

#endif
