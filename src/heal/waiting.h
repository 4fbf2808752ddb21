/* All policy on time: how long a miss must last before it is healed, how much of a client's
 * time-out limpet may use, and when hits are recorded. Transports measure, and ask here. */
#ifndef LP_HEAL_WAITING_H
#define LP_HEAL_WAITING_H

#include "heal/run.h"

/* What the client has done, or will do, about an element that is not there yet. */
typedef enum {
    LP_MAY_RETRY,     /* unknown: the suite may ask again, or fail at once */
    LP_HAS_WAITED,    /* the driver waited before it reported the miss */
    LP_KEEPS_POLLING, /* it waits for every element, so a first miss says little */
} lp_client_waiting;

/* How long the miss must have lasted before this heal may be made. */
int lp_waiting_needed_ms(const lp_heal *heal, lp_client_waiting client);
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

enum {
    LP_LOOK_AGAIN_MS = 250, /* while limpet holds a driver's miss back */
    LP_SUITE_PAUSE_MS = 40, /* without a command, after which waiting hits are recorded */
};

/* Whether hits must be recorded although the suite has not paused. */
bool lp_waiting_hits_are_due(size_t count, int64_t oldest_age_ms);

#endif
