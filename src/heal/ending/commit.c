#include "heal/ending/commit.h"

#include "base/text.h"
#include "heal/signs.h"

lp_result lp_commit_result(const lp_commit *commit, const lp_test *test)
{
    if (commit->ended && !g_hash_table_contains(commit->ended, test))
        return LP_RESULT_UNKNOWN;
    return lp_test_result(test, commit->result);
}

int lp_test_compare(const lp_test *a, const lp_test *b)
{
    return strcmp(a ? a->name : "", b ? b->name : "");
}

/* Whether a passing test made the sighting. `*name` is that of the first such test, or "". */
static bool is_trusted(const lp_commit *commit, const lp_locator_log *entry,
                       const lp_recording *seen, const char **name)
{
    g_autoptr(GList) tests =
        g_list_sort(g_hash_table_get_keys(g_hash_table_lookup(entry->seen_by, seen)),
                    (GCompareFunc)lp_test_compare);
    for (GList *item = tests; item; item = item->next) {
        const lp_test *test = item->data;
        if (lp_commit_result(commit, test) == LP_PASSED) {
            *name = test ? test->name : "";
            return true;
        }
    }
    return false;
}

bool lp_sightings_have_trusted_hit(const lp_commit *commit, const lp_locator_log *entry,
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

bool lp_sightings_are_first_hit_at(const lp_locator_log *entry, const char *screen)
{
    return lp_recordings_have_hit(entry->seen, screen) &&
           !lp_recordings_have_hit(entry->recorded, screen);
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
    if (lp_sightings_are_first_hit_at(entry, seen->screen) ||
        (!ever_hit && !generation_at(entry, seen->screen)))
        return true;
    if (!trusted || is_unsettled(entry, seen->screen))
        return false;
    bool hit_here = lp_recordings_have_hit(entry->recorded, seen->screen);
    return !ever_hit ||
           lp_sightings_have_trusted_hit(commit, entry, hit_here ? seen->screen : NULL);
}

static bool ended_failure(const lp_commit *commit, const lp_locator_log *entry,
                          const lp_recording *seen)
{
    g_autoptr(GList) tests = g_hash_table_get_keys(g_hash_table_lookup(entry->seen_by, seen));
    for (GList *item = tests; item; item = item->next)
        if (lp_commit_result(commit, item->data) == LP_FAILED &&
            lp_text_equal(g_hash_table_lookup(commit->log->last_keys, item->data), entry->key))
            return true;
    return false;
}

static void add_recording(const lp_commit *commit, const lp_locator_log *entry,
                          const lp_recording *seen, lp_batch *batch)
{
    const char *name = "";
    bool trusted = is_trusted(commit, entry, seen, &name);
    if (!may_record(commit, entry, seen, trusted))
        return;
    lp_secrets *secrets = commit->options->secrets;
    int earlier = generation_at(entry, seen->screen);
    lp_recording *recording = g_new(lp_recording, 1);
    *recording = (lp_recording){
        .key = g_strdup(entry->key),
        .screen = g_strdup(seen->screen),
        .locator = lp_secrets_mask_locator(secrets, entry->strategy, entry->value),
        .test = lp_secrets_mask(secrets, name),
        .flags = seen->flags | entry->flags | LP_USE_WATCHED | (trusted ? LP_TRUSTED : 0U) |
                 (ended_failure(commit, entry, seen) ? LP_ENDED_FAILURE : 0U),
        /* A draft replaces nothing, since a later test may show that the locator has broken. */
        .generation = commit->ended ? MAX(earlier, 1) : earlier + 1,
        .is_recalled = seen->is_recalled};
    lp_selection_copy(&recording->selection, &seen->selection);
    lp_text_take(&recording->selection.state,
                 g_strdup(lp_state_cache_save(commit->log->states, seen->selection.state, batch)));
    g_ptr_array_add(batch->recordings, recording);
}

static void add_trail(const lp_commit *commit, const lp_walk *walk, lp_batch *batch)
{
    if (walk && lp_commit_result(commit, walk->test) == LP_PASSED && !walk->has_finding)
        g_hash_table_insert(batch->trails, g_strdup(walk->id),
                            lp_trail_write(walk->walked, walk->recorded));
}

void lp_commit_add_drafts(const lp_commit *commit, const lp_test *test, GHashTable *entries,
                          lp_batch *batch)
{
    g_autoptr(GList) list = g_hash_table_get_keys(entries);
    for (GList *item = list; item; item = item->next) {
        const lp_locator_log *entry = item->data;
        for (unsigned i = 0; i < entry->seen->len; i++) {
            const lp_recording *seen = entry->seen->pdata[i];
            if (!seen->is_recalled &&
                g_hash_table_contains(g_hash_table_lookup(entry->seen_by, seen), test))
                add_recording(commit, entry, seen, batch);
        }
    }
    add_trail(commit, g_hash_table_lookup(commit->log->walks, test), batch);
}

void lp_commit_add_all(const lp_commit *commit, lp_batch *batch)
{
    g_autoptr(GList) entries = g_hash_table_get_values(commit->log->entries);
    for (GList *item = entries; item; item = item->next) {
        const lp_locator_log *entry = item->data;
        for (unsigned i = 0; i < entry->seen->len; i++)
            add_recording(commit, entry, entry->seen->pdata[i], batch);
        g_hash_table_insert(batch->signs, g_strdup(entry->key),
                            lp_signs_write(commit->log, entry, commit->options->secrets));
    }
    g_autoptr(GList) walks = g_hash_table_get_values(commit->log->walks);
    for (GList *item = walks; item; item = item->next)
        add_trail(commit, item->data, batch);
}
