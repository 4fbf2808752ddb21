/* The tests that a runner has reported, and which one each of its workers is running.
 * Any thread may use it. Tests live as long as it does. */
#ifndef LP_HEAL_RUNNING_TESTS_H
#define LP_HEAL_RUNNING_TESTS_H

#include "store/findings.h"

#include <sys/types.h>

typedef struct {
    pid_t process; /* or 0 */
    int thread;    /* in a process that runs several tests at once; or 0 */
} lp_worker;

typedef struct lp_running_tests lp_running_tests;

lp_running_tests *lp_running_tests_new(void);
void lp_running_tests_free(lp_running_tests *running_tests);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_running_tests, lp_running_tests_free)

/* Makes a file to which runners append reports, one on each line. A write to it cannot be overtaken
 * by the test's first find, or lost when the runner exits. */
bool lp_running_tests_follow(lp_running_tests *running_tests, const char *path, lp_error *err);
/* Takes what was appended since the last call. */
void lp_running_tests_catch_up(lp_running_tests *running_tests);

/* Takes the body of the bridge's /test. */
bool lp_running_tests_report(lp_running_tests *running_tests, json_object *report, lp_error *err);

/* The test of the worker, or of its nearest ancestor that has reported. If none has, and only one
 * process has, it is that one's. NULL if unknown. */
const lp_test *lp_running_tests_current(lp_running_tests *running_tests, lp_worker worker);

/* Adds those that have ended since the last call. Their results no longer change. */
void lp_running_tests_take_ended(lp_running_tests *running_tests, GHashTable *set);

/* How many tests have started. */
unsigned lp_running_tests_count(lp_running_tests *running_tests);

#endif
