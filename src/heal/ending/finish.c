#include "heal/ending/finish.h"

#include "base/limits.h"
#include "base/lock.h"
#include "base/text.h"
#include "heal/ending/listing.h"
#include "heal/outcome.h"
#include "heal/run_state.h"

enum { QUIET_WAIT_MS = 3000 };

static void add_page(lp_state_cache *states, lp_selection *selection, lp_batch *batch)
{
    if (*selection->state)
        lp_text_take(&selection->state,
                     g_strdup(lp_state_cache_save(states, selection->state, batch)));
}

/* A test that made no find has shown nothing about its locators. */
static GHashTable *name_tests_that_ran(const lp_commit *commit)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) tests = g_hash_table_get_keys(commit->log->last_keys);
    for (GList *item = tests; item; item = item->next)
        if (item->data)
            g_hash_table_add(
                names, lp_secrets_mask(commit->options->secrets, ((lp_test *)item->data)->name));
    return names;
}

static bool begin_patiently(const lp_commit *commit, lp_store *store, lp_error *err)
{
    lp_store_set_patience(store, QUIET_WAIT_MS);
    bool began = lp_store_begin(store, err);
    lp_store_set_patience(store, LP_MAX_SAVE_WAIT_MS);
    if (began || !lp_store_is_locked(store))
        return began;
    commit->options->say("%s; waiting up to %d seconds for it", err->message,
                         LP_MAX_SAVE_WAIT_MS / 1000);
    return lp_store_begin(store, err);
}

/* Writes everything or nothing. */
static bool save(const lp_commit *commit, lp_store *store, const GPtrArray *findings, int64_t since,
                 lp_error *err)
{
    g_autoptr(lp_batch) batch = lp_batch_new();
    lp_commit_add_all(commit, batch);
    if (!begin_patiently(commit, store, err))
        return false;
    g_autoptr(GHashTable) ran = name_tests_that_ran(commit);
    bool saved = lp_store_make_way_for(store, findings, ran, since, err);
    for (unsigned i = 0; i < findings->len && saved; i++) {
        lp_finding *finding = findings->pdata[i];
        add_page(commit->log->states, &finding->before, batch);
        add_page(commit->log->states, &finding->after, batch);
        saved = lp_store_put_finding(store, finding, err);
    }
    saved = saved && (!findings->len || lp_store_fold_findings(store, err)) &&
            lp_store_put_batch(store, batch, err);
    return lp_store_end(store, saved, err);
}

static int count_new_locators(const lp_run_log *log)
{
    g_autoptr(GList) entries = g_hash_table_get_values(log->entries);
    int count = 0;
    for (GList *item = entries; item; item = item->next) {
        const lp_locator_log *entry = item->data;
        count += entry->seen->len && !entry->recorded->len;
    }
    return count;
}

lp_run_summary *lp_run_finish(lp_run *run, lp_result result, int64_t since)
{
    LP_HOLD(&run->lock);
    if (run->log)
        lp_outcomes_settle(run->log, result);
    lp_commit commit = {run->log, run->options, result, NULL};
    g_autoptr(GPtrArray) findings = run->log ? lp_commit_findings(&commit) : g_ptr_array_new();
    lp_run_summary *summary = g_new0(lp_run_summary, 1);
    lp_error err;
    if (run->log && !run->store_failed && run->finds) {
        summary->saved =
            save(&commit, run->drafting ? run->drafting : run->log->store, findings, since, &err);
        if (!summary->saved)
            run->options->say("%s; this run was not recorded", err.message);
        else if (run->log->overflowed)
            run->options->say("this run saw more than the limit of %zu MiB of pages; the later "
                              "ones were not recorded",
                              LP_MAX_RUN_PAGE_BYTES / LP_MIB);
    }
    summary->findings = lp_findings_group(findings);
    summary->fragile = lp_fragile_locators(run->log, run->options->secrets);
    summary->finds = run->finds;
    summary->had_trouble = g_hash_table_size(run->warnings);
    summary->snapshots = run->snapshots;
    summary->new_locators = summary->saved ? count_new_locators(run->log) : 0;
    return summary;
}

void lp_run_summary_free(lp_run_summary *summary)
{
    if (!summary)
        return;
    g_ptr_array_unref(summary->findings);
    g_ptr_array_unref(summary->fragile);
    g_free(summary);
}
