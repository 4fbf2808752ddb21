#include "heal/outcome.h"

#include "base/text.h"

/* A request that more controls than this make says nothing of which one was used. */
enum { MOST_OWNERS = 2 };

typedef struct {
    const lp_walk *walk;
    bool passed;
    GPtrArray *all_trails; /* lp_trail: those of every test in the store */
} hearing;

static bool is_ambient(const hearing *h, const char *effect)
{
    return lp_trail_is_ambient(h->walk->recorded, effect) ||
           lp_trail_is_ambient(h->walk->walked, effect);
}

static int count_telling(const hearing *h, const lp_step *step)
{
    g_autoptr(GList) effects = g_hash_table_get_keys(step->effects);
    int count = 0;
    for (GList *item = effects; item; item = item->next)
        count += !is_ambient(h, item->data);
    return count;
}

/* In words, an effect that the step had both then and now; or NULL. */
static const char *find_repeated(const hearing *h, const lp_step *then, const lp_step *now)
{
    g_autoptr(GList) effects =
        g_list_sort(g_hash_table_get_keys(now->effects), (GCompareFunc)strcmp);
    for (GList *item = effects; item; item = item->next)
        if (g_hash_table_contains(then->effects, item->data) && !is_ambient(h, item->data))
            return g_hash_table_lookup(now->effects, item->data);
    return NULL;
}

/* Whether only other controls of the same page had the effect, and few of them. */
static bool is_anothers(const hearing *h, const lp_step *then, const char *effect)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_beside = false;
    for (unsigned i = 0; i < h->all_trails->len; i++) {
        const GPtrArray *steps = lp_trail_steps(h->all_trails->pdata[i]);
        if (lp_trail_is_ambient(h->all_trails->pdata[i], effect))
            return false;
        for (unsigned k = 0; k < steps->len; k++) {
            const lp_step *other = steps->pdata[k];
            if (!g_hash_table_contains(other->effects, effect))
                continue;
            g_hash_table_add(owners, other->key);
            is_beside |= lp_text_equal(other->route, then->route);
        }
    }
    return is_beside && !g_hash_table_contains(owners, then->key) &&
           g_hash_table_size(owners) <= MOST_OWNERS;
}

static const char *find_foreign(const hearing *h, const lp_step *then, const lp_step *now)
{
    g_autoptr(GList) effects =
        g_list_sort(g_hash_table_get_keys(now->effects), (GCompareFunc)strcmp);
    for (GList *item = effects; item; item = item->next)
        if (!is_ambient(h, item->data) && is_anothers(h, then, item->data))
            return g_hash_table_lookup(now->effects, item->data);
    return NULL;
}

typedef struct {
    int expected, came, lost;
} sequel;

/* The locators that followed the action when it was recorded. One that the test never got to is
 * neither come nor lost. */
static sequel follow_action(const hearing *h, const lp_step *action)
{
    sequel next = {0};
    const GPtrArray *steps = lp_trail_steps(h->walk->recorded);
    for (unsigned i = 0; i < steps->len; i++) {
        const lp_step *then = steps->pdata[i];
        if (!lp_text_equal(then->after, action->key) || then->endings & LP_ENDED_IN_MISS)
            continue;
        const lp_step *now = lp_trail_step_like(h->walk->walked, then);
        next.expected++;
        next.came += now && now->endings & LP_ENDED_IN_HIT;
        next.lost += now && !(now->endings & LP_ENDED_IN_HIT);
    }
    return next;
}

lp_follow_up lp_outcome_follow_up(const lp_walk *walk, const lp_step *step, lp_element_use use)
{
    hearing h = {.walk = walk};
    if (use != LP_USE_ACTION)
        return LP_STEPS_FOLLOW;
    if (!*step->route)
        return LP_NOTHING_FOLLOWS;
    return count_telling(&h, step)            ? LP_EFFECT_FOLLOWS
           : follow_action(&h, step).expected ? LP_STEPS_FOLLOW
                                              : LP_NOTHING_FOLLOWS;
}

/* Whether the test went on to act again, and so got past its checks of this action. */
static bool acts_again(const lp_walk *walk, const lp_step *action)
{
    const GPtrArray *steps = lp_trail_steps(walk->walked);
    for (unsigned i = 0; i < steps->len; i++) {
        const lp_step *later = steps->pdata[i];
        if (later != action && *later->route && lp_text_equal(later->after, action->key))
            return true;
    }
    return false;
}

static lp_outcome judge_action(const hearing *h, const lp_step *then, const lp_step *now,
                               char **reason)
{
    const char *repeated = find_repeated(h, then, now);
    bool had_effect = count_telling(h, then);
    sequel next = follow_action(h, now);
    const char *foreign =
        repeated || !(had_effect || next.lost) ? NULL : find_foreign(h, then, now);
    if (foreign) {
        *reason = g_strdup_printf("it caused %s, which another control caused when it was recorded",
                                  foreign);
        return LP_CONTRADICTED;
    }
    if (repeated) {
        *reason = g_strdup_printf("it caused %s, as when it was recorded", repeated);
        return LP_CONFIRMED;
    }
    /* A wrong click leaves the next elements in place too, and fails the check of what they say. */
    bool came = next.came && !next.lost;
    bool has_sequel = h->passed ? next.came : came && acts_again(h->walk, now);
    *reason = g_strdup(had_effect   ? "the request or navigation that was recorded was not seen"
                       : has_sequel ? "the locators that came next were found"
                       : h->passed  ? "the test passed"
                       : came       ? "no test is known to have got past the checks after it"
                                    : "the locators that came next were not found");
    return !had_effect && (has_sequel || h->passed) ? LP_CONFIRMED : LP_UNCONFIRMED;
}

static lp_outcome judge_step(const hearing *h, const lp_step *now, bool is_last, char **reason)
{
    const lp_step *then = lp_trail_step_like(h->walk->recorded, now);
    if (now->has_failed) {
        *reason = g_strdup("the test's action failed on the healed element");
        return LP_ACTION_FAILED;
    }
    if (then && *now->route)
        return judge_action(h, then, now, reason);
    bool went_on = then && !*then->route && !is_last;
    *reason = g_strdup(!then       ? "no passing run has recorded what follows this step"
                       : h->passed ? "the test passed"
                       : went_on   ? "the test went on as recorded"
                                   : "no recorded step came after it");
    return then && (h->passed || went_on) ? LP_CONFIRMED : LP_UNCONFIRMED;
}

/* A guess needs the recorded effect, or else a test that passed. It may not pass for want of them.
 */
static lp_outcome judge_trial(const hearing *h, const lp_step *now, lp_outcome outcome,
                              char **reason)
{
    const lp_step *then = lp_trail_step_like(h->walk->recorded, now);
    if (outcome == LP_UNCONFIRMED && h->passed) {
        lp_text_take(reason, g_strconcat("it was on trial, and ", *reason, NULL));
        return LP_CONTRADICTED;
    }
    if (outcome != LP_CONFIRMED || h->passed || (then && find_repeated(h, then, now)))
        return outcome;
    lp_text_take(reason, g_strdup("it was on trial, and no test is known to have passed with it"));
    return LP_UNCONFIRMED;
}

/* Whether the test got to no recorded step after this one. */
static bool is_last_known(const lp_walk *walk, unsigned index)
{
    const GPtrArray *steps = lp_trail_steps(walk->walked);
    for (unsigned i = index + 1; i < steps->len; i++)
        if (lp_trail_step_like(walk->recorded, steps->pdata[i]))
            return false;
    return true;
}

static GPtrArray *read_all_trails(lp_store *store)
{
    g_autoptr(GPtrArray) texts = lp_store_trails(store, NULL);
    GPtrArray *trails = g_ptr_array_new_with_free_func((GDestroyNotify)lp_trail_free);
    for (unsigned i = 0; i < texts->len; i++)
        g_ptr_array_add(trails, lp_trail_new(texts->pdata[i]));
    return trails;
}

void lp_outcomes_settle(lp_run_log *log, lp_result result)
{
    g_autoptr(GPtrArray) all_trails = NULL;
    g_autoptr(GList) walks = g_hash_table_get_values(log->walks);
    for (GList *item = walks; item; item = item->next) {
        const lp_walk *walk = item->data;
        lp_trail_end(walk->walked);
        const GPtrArray *steps = lp_trail_steps(walk->walked);
        for (unsigned i = 0; i < steps->len; i++) {
            const lp_step *step = steps->pdata[i];
            if (!step->heal)
                continue;
            all_trails = all_trails ? all_trails : read_all_trails(log->store);
            hearing h = {walk, lp_test_result(walk->test, result) == LP_PASSED, all_trails};
            g_autofree char *reason = NULL;
            lp_outcome outcome = judge_step(&h, step, is_last_known(walk, i), &reason);
            if (step->heal->is_on_trial)
                outcome = judge_trial(&h, step, outcome, &reason);
            if (outcome > step->heal->outcome || !*step->heal->outcome_reason) {
                step->heal->outcome = outcome;
                lp_text_take(&step->heal->outcome_reason, g_steal_pointer(&reason));
            }
        }
    }
}
