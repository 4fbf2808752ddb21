/* Where a matcher's processor time goes. Only an evaluation has one: elsewhere it is NULL. */
#ifndef LP_MATCH_STOPWATCH_H
#define LP_MATCH_STOPWATCH_H

#include <time.h>

typedef enum {
    LP_T_LOAD,    /* the pages */
    LP_T_OPEN,    /* the matcher and its model */
    LP_T_PREPARE, /* what the queries on a pair share */
    LP_T_SHORTLIST,
    LP_T_FEATURES,
    LP_T_ENCODE,
    LP_T_SCORE, /* and all else in a query */
    LP_T_RELEASE,
    LP_T_COUNT
} lp_timed_part;

typedef struct {
    double seconds[LP_T_COUNT], last;
} lp_stopwatch;

static inline double lp_processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Books the time since the last lap to `part`. */
static inline void lp_lap(lp_stopwatch *watch, lp_timed_part part)
{
    if (!watch)
        return;
    double now = lp_processor_seconds();
    watch->seconds[part] += now - watch->last;
    watch->last = now;
}

#endif
