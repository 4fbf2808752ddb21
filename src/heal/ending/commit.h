/* Which of a run's sightings may be trusted, and become recordings. The run's lock must be held. */
#ifndef LP_HEAL_ENDING_COMMIT_H
#define LP_HEAL_ENDING_COMMIT_H

#include "heal/run_log.h"

typedef struct {
    lp_run_log *log;
    const lp_run_options *options;
    lp_result result;  /* of the run */
    GHashTable *ended; /* while the run goes on: the set of tests that have; otherwise NULL */
} lp_commit;

lp_result lp_commit_result(const lp_commit *commit, const lp_test *test);

/* By name. Either may be NULL. */
int lp_test_compare(const lp_test *a, const lp_test *b);

/* Whether a passing test made a hit on that screen, or on any if it is NULL. */
bool lp_sightings_have_trusted_hit(const lp_commit *commit, const lp_locator_log *entry,
                                   const char *screen);
bool lp_sightings_are_first_hit_at(const lp_locator_log *entry, const char *screen);

/* Adds the drafts of one test, which may be NULL, in the set of `entries`. */
void lp_commit_add_drafts(const lp_commit *commit, const lp_test *test, GHashTable *entries,
                          lp_batch *batch);

/* Adds all of a run that has ended. */
void lp_commit_add_all(const lp_commit *commit, lp_batch *batch);

#endif
