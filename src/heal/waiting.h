/* All policy on time: how long a miss must last before it is healed, how much of a client's
 * time-out limpet may use, and when hits are recorded. Transports measure, and ask here. */
#ifndef LP_HEAL_WAITING_H
#define LP_HEAL_WAITING_H

#include "heal/run.h"

/* Whether the page has settled or the wait has had its chance, so that the heal may be made.
 * `waited_ms` is how long the driver, the client and limpet have waited on this miss. */
bool lp_waiting_is_over(lp_run *run, const lp_heal *heal, lp_client_waiting client,
                        int64_t waited_ms);
/* Until the next look, while limpet holds a driver's miss back. */
int lp_waiting_pause_ms(int64_t held_ms);
/* Whether an element that took this long to come counts as arriving late. */
bool lp_waiting_was_long(int64_t waited_ms);
/* Whether a wait is still too short for a look at the whole page to be of use. */
bool lp_waiting_is_young(int64_t waited_ms);
/* Whether to try a heal that the run has made before, without letting the driver wait again. */
bool lp_waiting_may_skip(lp_run *run, const lp_find *find, lp_client_waiting client);

/* In milliseconds. */
typedef struct {
    int timeout; /* the one that applies; 0 for none */
    int allowed; /* limpet's part of it. The client waits out the rest, and gives its own error. */
    int poll;    /* between looks at the page */
    int heal_lasts; /* while an assertion waits on it; then the heal is made again */
} lp_waiting_plan;

/* For a client that keeps polling. A time-out of 0 is none. */
lp_waiting_plan lp_waiting_plan_for(int call_timeout_ms, int test_timeout_ms);

/* For which a test must keep asking whether a hidden element is shown, before that is a break. */
enum { LP_UNSEEN_MS = 1000 };

/* Without a command, after which waiting hits are recorded. */
enum { LP_SUITE_PAUSE_MS = 40 };

/* `time` is of the monotonic clock. */
static inline int64_t lp_waiting_ms_since(int64_t time)
{
    return (g_get_monotonic_time() - time) / G_TIME_SPAN_MILLISECOND;
}

/* Whether hits must be recorded although the suite has not paused. */
bool lp_waiting_hits_are_due(size_t count, int64_t oldest_age_ms);

#endif
