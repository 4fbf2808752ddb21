#include "heal/waiting.h"

enum {
    /* The element may be a stand-in, so the real one first gets this long to arrive. */
    PATIENCE_MS = 4000,
    /* The same, where the real one is known to take its time. */
    LONG_PATIENCE_MS = 10000,
    /* For which a page must keep its shape: any page, and one that was seen to change. */
    STEADY_MS = 100,
    QUIET_MS = 500,
    TRIAL_MS = 1500, /* The same, before a heal on trial. */
    GRACE_MS = 500,
    LATE_MS = 400,
    LOOK_AGAIN_MS = 250,
    MOST_ALLOWED_MS = 10000,
    POLL_MS = 100,
    HEAL_LASTS_MS = 500,
    MOST_HIT_AGE_MS = 400,
    MOST_WAITING_HITS = 200,
};

static bool is_unsettled(const lp_heal_signs *signs)
{
    return signs->is_loading || signs->is_newly_animated ||
           (signs->shape_changed && signs->steady_ms < QUIET_MS);
}

static int patience_ms(const lp_heal_signs *signs)
{
    bool has_reason = signs->looks_changed || signs->is_loading;
    return signs->arrived_late && has_reason ? LONG_PATIENCE_MS : PATIENCE_MS;
}

static bool may_be_early(const lp_heal_signs *signs, lp_client_waiting client, int64_t waited_ms)
{
    if (signs->is_repeat)
        return signs->is_loading && !signs->never_rests;
    if (signs->looks_changed || (signs->is_on_trial && signs->steady_ms < TRIAL_MS) ||
        (signs->arrived_late && signs->missed_ms < PATIENCE_MS) ||
        (client == LP_KEEPS_POLLING && waited_ms < GRACE_MS))
        return true;
    bool needs_second_look =
        client != LP_HAS_WAITED && client != LP_HAS_PAUSED && signs->steady_ms < STEADY_MS;
    return !signs->never_rests && (is_unsettled(signs) || needs_second_look);
}

bool lp_waiting_is_over(lp_run *run, const lp_heal *heal, lp_client_waiting client,
                        int64_t waited_ms)
{
    const lp_heal_signs *signs = lp_heal_get_signs(heal);
    if (waited_ms < patience_ms(signs))
        return !may_be_early(signs, client, waited_ms);
    /* A carousel or a meter never goes away, and one wait is enough to learn that. */
    if (is_unsettled(signs))
        lp_run_note_restless(run, heal);
    return true;
}

int lp_waiting_pause_ms(int64_t held_ms)
{
    /* The first look itself counts toward the time for which the page must be steady. */
    return (int)(held_ms < STEADY_MS ? STEADY_MS - held_ms : MIN(held_ms, LOOK_AGAIN_MS));
}

bool lp_waiting_was_long(int64_t waited_ms)
{
    return waited_ms >= LATE_MS;
}

bool lp_waiting_is_young(int64_t waited_ms)
{
    return waited_ms < GRACE_MS - 2 * STEADY_MS;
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
