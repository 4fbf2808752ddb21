/* The tests that a runner has reported, and which one each of its processes is running.
 * Any thread may use it. Tests live as long as it does. */
#ifndef LP_HEAL_RUNNING_TESTS_H
#define LP_HEAL_RUNNING_TESTS_H

#include "store/findings.h"

#include <sys/types.h>

typedef struct lp_running_tests lp_running_tests;

lp_running_tests *lp_running_tests_new(void);
void lp_running_tests_free(lp_running_tests *running_tests);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_running_tests, lp_running_tests_free)

/* Takes {"name", "file", "line", "pid"} at a test's start, and {"result", "pid"} at its end. */
bool lp_running_tests_report(lp_running_tests *running_tests, json_object *report, lp_error *err);

/* The test that one of the processes is running, nearest first, up to a 0. If none of them has
 * reported, and only one process has, it is that one's. NULL if unknown. */
const lp_test *lp_running_tests_current(lp_running_tests *running_tests, const pid_t *lineage);

#endif
