/* The tests that a runner has reported, and which one each of its processes is running.
 * Any thread may use it. Tests live as long as the roster. */
#ifndef LP_ROSTER_H
#define LP_ROSTER_H

#include "store/findings.h"

#include <sys/types.h>

typedef struct lp_roster lp_roster;

lp_roster *lp_roster_new(void);
void lp_roster_free(lp_roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_roster, lp_roster_free)

/* Takes {"name", "file", "line", "pid"} at a test's start, and {"result", "pid"} at its end. */
bool lp_roster_report(lp_roster *roster, json_object *report, lp_error *err);

/* The test that one of the processes is running, nearest first, up to a 0. If none of them has
 * reported, and only one process has, it is that one's. NULL if unknown. */
const lp_test *lp_roster_current(lp_roster *roster, const pid_t *lineage);

#endif
