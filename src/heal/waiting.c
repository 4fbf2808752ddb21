#include "heal/waiting.h"

enum {
    /* A doubtful heal may be a placeholder, so the real element first gets this long to arrive. */
    PATIENCE_MS = 4000,
    GRACE_MS = 500,
    MOST_ALLOWED_MS = 10000,
    POLL_MS = 100,
    HEAL_LASTS_MS = 500,
    MOST_HIT_AGE_MS = 400,
    MOST_WAITING_HITS = 200,
};

int lp_waiting_needed_ms(const lp_heal *heal, lp_client_waiting client)
{
    if (client == LP_HAS_WAITED || lp_heal_is_repeat(heal))
        return 0;
    if (lp_heal_is_doubtful(heal))
        return PATIENCE_MS;
    return client == LP_KEEPS_POLLING ? GRACE_MS : 0;
}

bool lp_waiting_may_skip(lp_run *run, const lp_find *find, lp_client_waiting client)
{
    return client == LP_HAS_WAITED && lp_run_has_healed(run, find);
}

lp_waiting_plan lp_waiting_plan_for(int call_timeout_ms, int test_timeout_ms)
{
    int timeout = MAX(0, call_timeout_ms ? call_timeout_ms : test_timeout_ms / 2);
    int allowed = timeout ? MIN(MOST_ALLOWED_MS, timeout - MAX(timeout / 5, 1)) : MOST_ALLOWED_MS;
    return (lp_waiting_plan){timeout, allowed, POLL_MS, HEAL_LASTS_MS};
}

bool lp_waiting_hits_are_due(size_t count, int64_t oldest_age_ms)
{
    return count >= MOST_WAITING_HITS || oldest_age_ms > MOST_HIT_AGE_MS;
}
