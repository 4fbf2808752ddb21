#include "heal/ending/drafts.h"

#include "base/lock.h"
#include "heal/ending/commit.h"
#include "heal/run_state.h"

enum {
    TICK_MS = 25,
    UNTESTED_MS = 1000, /* between writes of the finds that belong to no known test */
    /* Masking all drafts anew may take this share of the time, where every test has a password. */
    MASKING_SHARE = 20,
};

struct lp_drafts {
    lp_run *run;
    lp_running_tests *running_tests;
    GThread *thread;
    GMutex lock;
    GCond told;
    bool is_stopping;
    /* The rest is the thread's. */
    GHashTable *ended;   /* the set of lp_test */
    GHashTable *drafted; /* lp_test, or NULL -> the set of its entries */
    lp_batch *waiting;   /* for a locked store; or NULL */
    bool is_anew;        /* of that batch */
    unsigned secrets_version;
    int64_t untested_due, masking_due;
};

static void add_test(lp_drafts *drafts, const lp_test *test, GHashTable *entries)
{
    lp_run *run = drafts->run;
    drafts->waiting = drafts->waiting ? drafts->waiting : lp_batch_new();
    lp_commit_add_drafts(&(lp_commit){run->log, run->options, LP_RESULT_UNKNOWN, drafts->ended},
                         test, entries, drafts->waiting);
}

/* A page may have shown a password before the suite typed it. */
static void mask_anew(lp_drafts *drafts)
{
    unsigned version = lp_secrets_version(drafts->run->options->secrets);
    int64_t started = g_get_monotonic_time();
    if (version == drafts->secrets_version || started < drafts->masking_due)
        return;
    drafts->secrets_version = version;
    g_clear_pointer(&drafts->waiting, lp_batch_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, drafts->drafted);
    for (void *test, *entries; g_hash_table_iter_next(&each, &test, &entries);)
        add_test(drafts, test, entries);
    drafts->is_anew = drafts->waiting;
    drafts->masking_due = started + MASKING_SHARE * (g_get_monotonic_time() - started);
}

static void add_to_set(void *member, void *unused, void *set)
{
    (void)unused;
    g_hash_table_add(set, member);
}

static gboolean add_if_due(void *test, void *entries, void *data)
{
    lp_drafts *drafts = data;
    int64_t now = g_get_monotonic_time();
    if (test ? !g_hash_table_contains(drafts->ended, test) : now < drafts->untested_due)
        return false;
    if (!test)
        drafts->untested_due = now + UNTESTED_MS * G_TIME_SPAN_MILLISECOND;
    add_test(drafts, test, entries);
    if (!g_hash_table_contains(drafts->drafted, test))
        g_hash_table_insert(drafts->drafted, test, g_hash_table_new(NULL, NULL));
    g_hash_table_foreach(entries, add_to_set, g_hash_table_lookup(drafts->drafted, test));
    return true;
}

static void gather(lp_drafts *drafts)
{
    lp_running_tests_take_ended(drafts->running_tests, drafts->ended);
    lp_run *run = drafts->run;
    LP_HOLD(&run->lock);
    if (run->store_failed)
        return;
    mask_anew(drafts);
    g_hash_table_foreach_remove(run->log->unsaved, add_if_due, drafts);
}

/* A failure is worth no message: the next tick tries again, and so does the end of the run. */
static void write_waiting(lp_drafts *drafts)
{
    lp_run *run = drafts->run;
    if (!run->drafting)
        run->drafting = lp_store_open(run->options->store, false, NULL);
    if (!run->drafting)
        return;
    lp_store_set_patience(run->drafting, TICK_MS);
    if (!lp_store_put_drafts(run->drafting, drafts->waiting, drafts->is_anew, NULL))
        return;
    g_clear_pointer(&drafts->waiting, lp_batch_free);
    drafts->is_anew = false;
}

static bool await_tick(lp_drafts *drafts)
{
    LP_HOLD(&drafts->lock);
    /* A write that has failed is tried less often. */
    int64_t pause = (drafts->waiting ? UNTESTED_MS / 4 : TICK_MS) * G_TIME_SPAN_MILLISECOND;
    if (!drafts->is_stopping)
        g_cond_wait_until(&drafts->told, &drafts->lock, g_get_monotonic_time() + pause);
    return !drafts->is_stopping;
}

static void *keep_writing(void *data)
{
    lp_drafts *drafts = data;
    while (await_tick(drafts)) {
        gather(drafts);
        if (drafts->waiting)
            write_waiting(drafts);
    }
    return NULL;
}

lp_drafts *lp_drafts_start(lp_run *run, lp_running_tests *running_tests)
{
    lp_drafts *drafts = g_new0(lp_drafts, 1);
    drafts->run = run;
    drafts->running_tests = running_tests;
    drafts->ended = g_hash_table_new(NULL, NULL);
    drafts->drafted = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    drafts->thread = g_thread_new("drafts", keep_writing, drafts);
    return drafts;
}

void lp_drafts_stop(lp_drafts *drafts)
{
    if (!drafts)
        return;
    g_mutex_lock(&drafts->lock);
    drafts->is_stopping = true;
    g_cond_signal(&drafts->told);
    g_mutex_unlock(&drafts->lock);
    g_thread_join(drafts->thread);
    g_hash_table_unref(drafts->ended);
    g_hash_table_unref(drafts->drafted);
    lp_batch_free(drafts->waiting);
    g_free(drafts);
}
