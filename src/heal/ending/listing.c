#include "heal/ending/listing.h"

#include "base/text.h"
#include "heal/absence_checks.h"
#include "heal/ending/last_misses.h"
#include "heal/suggestion.h"
#include "review/candidates.h"

static int count_uses(const lp_commit *commit, const lp_listed *listed, lp_result result)
{
    g_autoptr(GList) tests = g_hash_table_get_values(listed->uses);
    int count = 0;
    for (GList *item = tests; item; item = item->next)
        count += lp_commit_result(commit, item->data) == result;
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
    if (lp_sightings_are_first_hit_at(entry, finding->screen))
        return false;
    return count_uses(commit, listed, LP_PASSED) < uses ||
           !lp_sightings_have_trusted_hit(commit, entry,
                                          listed->page_differs ? NULL : finding->screen);
}

static void add_tests(const lp_commit *commit, GPtrArray *to, GList *tests)
{
    tests = g_list_sort(tests, (GCompareFunc)lp_test_compare);
    for (GList *item = tests; item; item = item->next) {
        const lp_test *test = item->data;
        g_autofree char *name = test ? lp_secrets_mask(commit->options->secrets, test->name) : NULL;
        if (test)
            lp_tests_add(to,
                         &(lp_test){name, test->file, test->line, lp_commit_result(commit, test)});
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
