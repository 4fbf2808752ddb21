/* The end of a run: which of its sightings become recordings, and which findings stand. */
#ifndef LP_HEAL_COMMIT_H
#define LP_HEAL_COMMIT_H

#include "heal/run_log.h"

typedef struct {
    lp_run_log *log;
    const lp_run_options *options;
    lp_result result; /* of the run */
} lp_commit;

/* The findings that stand, with secrets masked. Call once, before lp_commit_save. */
GPtrArray *lp_commit_findings(const lp_commit *commit);

/* Writes everything or nothing. */
bool lp_commit_save(const lp_commit *commit, const GPtrArray *findings, int64_t since,
                    lp_error *err);

#endif
