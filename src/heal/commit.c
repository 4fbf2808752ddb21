#include "heal/commit.h"

#include "base/text.h"
#include "heal/absence_checks.h"
#include "heal/last_misses.h"
#include "heal/outcome.h"
#include "heal/suggestion.h"
#include "review/candidates.h"
#include "store/runs.h"

static lp_result result_of(const lp_commit *commit, const lp_test *test)
{
    return lp_test_result(test, commit->result);
}

static int compare_tests(const lp_test *a, const lp_test *b)
{
    return strcmp(a ? a->name : "", b ? b->name : "");
}

/* Whether a passing test made the sighting. `*name` is that of the first such test, or "". */
static bool is_trusted(const lp_commit *commit, const lp_locator_log *entry,
                       const lp_recording *seen, const char **name)
{
    g_autoptr(GList) tests =
        g_list_sort(g_hash_table_get_keys(g_hash_table_lookup(entry->seen_by, seen)),
                    (GCompareFunc)compare_tests);
    for (GList *item = tests; item; item = item->next) {
        const lp_test *test = item->data;
        if (result_of(commit, test) == LP_PASSED) {
            *name = test ? test->name : "";
            return true;
        }
    }
    return false;
}

/* A NULL screen is any. */
static bool has_trusted_hit(const lp_commit *commit, const lp_locator_log *entry,
                            const char *screen)
{
    for (unsigned i = 0; i < entry->seen->len; i++) {
        const lp_recording *seen = entry->seen->pdata[i];
        const char *name;
        if (seen->selection.nodes->len && (!screen || lp_text_equal(seen->screen, screen)) &&
            is_trusted(commit, entry, seen, &name))
            return true;
    }
    return false;
}

static bool is_first_hit_at(const lp_locator_log *entry, const char *screen)
{
    return lp_recordings_have_hit(entry->seen, screen) &&
           !lp_recordings_have_hit(entry->recorded, screen);
}

static int count_uses(const lp_commit *commit, const lp_listed *listed, lp_result result)
{
    g_autoptr(GList) tests = g_hash_table_get_values(listed->uses);
    int count = 0;
    for (GList *item = tests; item; item = item->next)
        count += result_of(commit, item->data) == result;
    return count;
}

/* Then a failed run does not say that an empty list, the usual check for absence, failed a test. */
static bool is_outside_tests(const lp_listed *listed)
{
    g_autoptr(GList) tests = g_hash_table_get_values(listed->uses);
    for (GList *item = tests; item; item = item->next)
        if (item->data)
            return false;
    return true;
}

/* A refusal does not stand if it turns out to have been a wait or a check for absence. */
static bool stands(const lp_commit *commit, const lp_locator_log *entry, const lp_listed *listed)
{
    const lp_finding *finding = listed->finding;
    int uses = (int)g_hash_table_size(listed->uses);
    if (!uses || finding->kind != LP_REFUSED)
        return uses;
    if (finding->was_unusable)
        return count_uses(commit, listed, LP_FAILED);
    if (listed->unrecorded)
        return count_uses(commit, listed, LP_FAILED) && !g_hash_table_size(entry->found_by) &&
               !(entry->wants_list && is_outside_tests(listed));
    if (is_first_hit_at(entry, finding->screen))
        return false;
    return count_uses(commit, listed, LP_PASSED) < uses ||
           !has_trusted_hit(commit, entry, listed->page_differs ? NULL : finding->screen);
}

static void add_tests(const lp_commit *commit, GPtrArray *to, GList *tests)
{
    tests = g_list_sort(tests, (GCompareFunc)compare_tests);
    for (GList *item = tests; item; item = item->next) {
        const lp_test *test = item->data;
        g_autofree char *name = test ? lp_secrets_mask(commit->options->secrets, test->name) : NULL;
        if (test)
            lp_tests_add(to, &(lp_test){name, test->file, test->line, result_of(commit, test)});
    }
    g_list_free(tests);
}

static void mask_suggestion(lp_secrets *secrets, char *strategy, char *locator)
{
    g_autofree char *masked = lp_secrets_mask_locator(secrets, strategy, locator);
    if (!lp_text_equal(masked, locator))
        *locator = *strategy = '\0';
}

static void mask_leads(lp_secrets *secrets, GPtrArray *leads)
{
    for (unsigned i = leads->len; i--;) {
        lp_lead *lead = leads->pdata[i];
        lp_text_take(&lead->element, lp_secrets_mask(secrets, lead->element));
        mask_suggestion(secrets, lead->strategy, lead->locator);
        if (lead->kind == LP_CANDIDATE && !*lead->locator)
            g_ptr_array_remove_index(leads, i);
    }
}

static void mask_finding(lp_secrets *secrets, const lp_locator_log *entry, lp_finding *finding)
{
    lp_text_take(&finding->value, lp_secrets_mask_locator(secrets, entry->strategy, entry->value));
    char **prose[] = {&finding->reason, &finding->element, &finding->runner_up,
                      &finding->outcome_reason};
    for (size_t i = 0; i < G_N_ELEMENTS(prose); i++)
        lp_text_take(prose[i], lp_secrets_mask(secrets, *prose[i]));
    mask_suggestion(secrets, finding->new_strategy, finding->suggestion);
    mask_leads(secrets, finding->steps);
    mask_leads(secrets, finding->candidates);
}

/* Now and not at each poll, since writing a locator is slow. */
static void prepare_for_review(const lp_commit *commit, const lp_locator_log *entry,
                               lp_finding *finding)
{
    if (finding->kind != LP_REFUSED || finding->checks_absence)
        return;
    lp_text_take(&finding->value, g_strdup(entry->value));
    lp_candidates_finish(finding, lp_selection_page(commit->log->states, &finding->after),
                         lp_suggest_lead);
    if (!lp_recordings_have_hit(entry->recorded, NULL))
        lp_text_take(&finding->reason,
                     g_strconcat(finding->reason,
                                 ": check out the last commit on which it passed, run this command "
                                 "there, and come back",
                                 NULL));
}

/* For each locator's text, a list of the entries in which it found something. */
static GHashTable *index_working(GList *entries)
{
    GHashTable *working =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    for (; entries; entries = entries->next) {
        lp_locator_log *entry = entries->data;
        if (!g_hash_table_size(entry->found_by))
            continue;
        if (!g_hash_table_contains(working, entry->value))
            g_hash_table_insert(working, entry->value, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(working, entry->value), entry);
    }
    return working;
}

static lp_finding *complete(const lp_commit *commit, const lp_locator_log *entry,
                            const lp_listed *listed, const GQueue *working)
{
    lp_finding *finding = lp_finding_copy(listed->finding);
    lp_text_take(&finding->key, g_strdup(entry->key));
    lp_text_take(&finding->strategy, g_strdup(entry->strategy));
    finding->wants_list = entry->wants_list;
    prepare_for_review(commit, entry, finding);
    mask_finding(commit->options->secrets, entry, finding);
    finding->count = (int)g_hash_table_size(listed->uses);
    finding->failed = commit->result && !count_uses(commit, listed, LP_PASSED);
    /* A single find whose element is then used would have failed the test without the heal. */
    bool is_used = entry->flags & (LP_ACTED_ON | LP_READ_FROM | LP_PASSED_ON);
    finding->may_have_failed_test = finding->kind == LP_HEALED && !listed->finding->should_go &&
                                    (entry->wants_list || !is_used) &&
                                    count_uses(commit, listed, LP_FAILED);
    add_tests(commit, finding->tests, g_hash_table_get_values(listed->uses));
    finding->works_elsewhere = working;
    lp_places_forget(&finding->places);
    lp_places_forget(&finding->working_places);
    finding->places = lp_places_new();
    finding->working_places = lp_places_new();
    lp_places_join(&finding->places, listed->places);
    for (const GList *item = working ? working->head : NULL; item; item = item->next) {
        const lp_locator_log *other = item->data;
        add_tests(commit, finding->working_tests, g_hash_table_get_keys(other->found_by));
        lp_places_join(&finding->working_places, other->found_at);
    }
    const lp_decisions *decisions = commit->options->decisions;
    if (lp_decisions_on(decisions, finding->value))
        lp_ruling_mark(decisions, finding, lp_selection_page(commit->log->states, &finding->after));
    lp_state_cache_trim(commit->log->states);
    return finding;
}

GPtrArray *lp_commit_findings(const lp_commit *commit)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
    g_autoptr(GList) entries = g_hash_table_get_values(commit->log->entries);
    for (GList *item = entries; item; item = item->next) {
        lp_locator_log *entry = item->data;
        for (unsigned i = entry->listed->len; i--;)
            if (!stands(commit, entry, entry->listed->pdata[i]))
                g_ptr_array_remove_index(entry->listed, i);
    }
    lp_last_misses_list(commit);
    lp_absence_checks_list(commit->log, commit->result);
    g_autoptr(GHashTable) working = index_working(entries);
    for (GList *item = entries; item; item = item->next) {
        const lp_locator_log *entry = item->data;
        const GQueue *namesakes = g_hash_table_lookup(working, entry->value);
        for (unsigned i = entry->listed->len; i--;)
            g_ptr_array_add(findings, complete(commit, entry, entry->listed->pdata[i], namesakes));
    }
    return findings;
}

static bool is_unsettled(const lp_locator_log *entry, const char *screen)
{
    for (unsigned i = 0; i < entry->listed->len; i++) {
        const lp_finding *finding = ((lp_listed *)entry->listed->pdata[i])->finding;
        if (!finding->checks_absence && lp_text_equal(finding->screen, screen))
            return true;
    }
    return false;
}

/* 0 if nothing is recorded there. */
static int generation_at(const lp_locator_log *entry, const char *screen)
{
    int generation = 0;
    for (unsigned i = 0; i < entry->recorded->len; i++) {
        const lp_recording *recording = entry->recorded->pdata[i];
        if (lp_text_equal(recording->screen, screen))
            generation = MAX(generation, recording->generation);
    }
    return generation;
}

static bool may_record(const lp_commit *commit, const lp_locator_log *entry,
                       const lp_recording *seen, bool trusted)
{
    bool ever_hit = lp_recordings_have_hit(entry->recorded, NULL);
    if (is_first_hit_at(entry, seen->screen) || (!ever_hit && !generation_at(entry, seen->screen)))
        return true;
    if (!trusted || is_unsettled(entry, seen->screen))
        return false;
    bool hit_here = lp_recordings_have_hit(entry->recorded, seen->screen);
    return !ever_hit || has_trusted_hit(commit, entry, hit_here ? seen->screen : NULL);
}

static bool ended_failure(const lp_commit *commit, const lp_locator_log *entry,
                          const lp_recording *seen)
{
    g_autoptr(GList) tests = g_hash_table_get_keys(g_hash_table_lookup(entry->seen_by, seen));
    for (GList *item = tests; item; item = item->next)
        if (result_of(commit, item->data) == LP_FAILED &&
            lp_text_equal(g_hash_table_lookup(commit->log->last_keys, item->data), entry->key))
            return true;
    return false;
}

/* Adds the ids of the recorded states to `saved_states`. */
static bool save_entry(const lp_commit *commit, const lp_locator_log *entry,
                       GHashTable *saved_states, lp_error *err)
{
    g_autofree char *locator =
        lp_secrets_mask_locator(commit->options->secrets, entry->strategy, entry->value);
    for (unsigned i = 0; i < entry->seen->len; i++) {
        lp_recording recording = *(lp_recording *)entry->seen->pdata[i];
        const char *name = "";
        bool trusted = is_trusted(commit, entry, entry->seen->pdata[i], &name);
        if (!may_record(commit, entry, &recording, trusted))
            continue;
        g_autofree char *test = lp_secrets_mask(commit->options->secrets, name);
        recording.key = entry->key;
        recording.locator = locator;
        recording.test = test;
        recording.flags |= entry->flags | LP_USE_WATCHED | (trusted ? LP_TRUSTED : 0U);
        if (ended_failure(commit, entry, entry->seen->pdata[i]))
            recording.flags |= LP_ENDED_FAILURE;
        recording.generation = generation_at(entry, recording.screen) + 1;
        recording.selection.state =
            (char *)lp_state_cache_save(commit->log->states, recording.selection.state, err);
        if (!recording.selection.state ||
            !lp_store_put_recording(commit->log->store, &recording, err))
            return false;
        g_hash_table_add(saved_states, recording.selection.state);
    }
    if (g_hash_table_size(entry->checked) && has_trusted_hit(commit, entry, NULL) &&
        !lp_store_put_checked_states(commit->log->store, entry->key, entry->checked, err))
        return false;
    return lp_store_touch(commit->log->store, entry->key, err);
}

static bool save_page(lp_state_cache *states, lp_selection *selection, lp_error *err)
{
    const char *id = *selection->state ? lp_state_cache_save(states, selection->state, err) : "";
    if (id)
        lp_text_take(&selection->state, g_strdup(id));
    return id;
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

bool lp_commit_save(const lp_commit *commit, const GPtrArray *findings, int64_t since,
                    lp_error *err)
{
    lp_run_log *log = commit->log;
    if (!lp_store_begin(log->store, err))
        return false;
    g_autoptr(GHashTable) ran = name_tests_that_ran(commit);
    bool saved = lp_store_make_way_for(log->store, findings, ran, since, err) &&
                 lp_store_drop_state_runs(log->store, err) &&
                 lp_outcomes_save(log, commit->result, err);
    g_autoptr(GList) entries = g_hash_table_get_values(log->entries);
    g_autoptr(GHashTable) saved_states = g_hash_table_new(g_str_hash, g_str_equal);
    for (GList *item = entries; item && saved; item = item->next)
        saved = save_entry(commit, item->data, saved_states, err);
    g_autoptr(GList) states = g_hash_table_get_keys(saved_states);
    int64_t run = g_get_real_time();
    for (GList *item = states; item && saved; item = item->next)
        saved = lp_store_put_state_run(log->store, item->data, run, err);
    for (unsigned i = 0; i < findings->len && saved; i++) {
        lp_finding *finding = findings->pdata[i];
        saved = save_page(log->states, &finding->before, err) &&
                save_page(log->states, &finding->after, err) &&
                lp_store_put_finding(log->store, finding, err);
    }
    saved = saved && (!findings->len || lp_store_fold_findings(log->store, err));
    return lp_store_end(log->store, saved, err);
}
