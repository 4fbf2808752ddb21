#include "heal/ending/last_misses.h"

#include "base/text.h"
#include "heal/judge.h"

#define LOOKS_USUAL "the page is as like one on which it rightly found nothing"

static lp_finding *judge(const lp_commit *commit, const lp_locator_log *entry, const lp_find *find,
                         const lp_open_wait *miss)
{
    g_autoptr(GArray) none = g_array_new(false, false, sizeof(lp_node));
    lp_selection now = {miss->state, miss->scope, none};
    g_autoptr(lp_obstacles) no_obstacles = lp_obstacles_read(NULL, NULL);
    lp_observation c = {.states = commit->log->states,
                        .matcher = commit->options->matcher,
                        .find = find,
                        .now = &now,
                        .log = commit->log,
                        .entry = entry,
                        .setting = miss->setting,
                        .obstacles = no_obstacles};
    lp_whereabouts where = {find->value, &now, .setting = miss->setting};
    c.nearest = lp_nearest_recordings(c.states, entry->recorded, &where);
    bool looks_usual = c.nearest.miss_is_nearer;
    if (looks_usual && !c.nearest.hit) {
        /* A recorded miss in this very state hides the hits. */
        g_autoptr(GPtrArray) hits = g_ptr_array_new();
        for (unsigned i = 0; i < entry->recorded->len; i++)
            if (((lp_recording *)entry->recorded->pdata[i])->selection.nodes->len)
                g_ptr_array_add(hits, entry->recorded->pdata[i]);
        c.nearest = lp_nearest_recordings(c.states, hits, &where);
    }
    c.nearest.miss = NULL;
    lp_finding *finding = c.nearest.hit ? lp_judge_miss(&c, &(lp_judgement){0}) : NULL;
    if (!finding)
        finding = lp_judge_other_page(&c, entry->recorded);
    if (finding->kind == LP_HEALED)
        lp_finding_refuse(finding,
                          looks_usual ? LOOKS_USUAL : "the test gave up before the page settled");
    else if (looks_usual)
        lp_text_take(&finding->reason, g_strconcat(finding->reason, "; " LOOKS_USUAL, NULL));
    lp_text_take(&finding->reason,
                 g_strconcat(finding->reason, "; it was the last find of ",
                             find->test ? "a test that failed" : "a run that failed", NULL));
    lp_text_take(&finding->screen, g_strdup(miss->screen));
    return finding;
}

void lp_last_misses_list(const lp_commit *commit)
{
    lp_run_log *log = commit->log;
    GHashTableIter each;
    const lp_test *test;
    const char *key;
    g_hash_table_iter_init(&each, log->last_keys);
    while (g_hash_table_iter_next(&each, (void **)&test, (void **)&key)) {
        lp_locator_log *entry = g_hash_table_lookup(log->entries, key);
        uint64_t wait = GPOINTER_TO_SIZE(g_hash_table_lookup(log->last_waits, test));
        const lp_open_wait *miss = entry ? g_hash_table_lookup(entry->open_waits, &wait) : NULL;
        /* Where tests are known, a find between two of them has failed none. */
        if (!test && g_hash_table_size(log->last_keys) > 1)
            continue;
        /* A miss with no state is known to be a check for absence. */
        if (!miss || !*miss->state || miss->is_of_hit || miss->test != test ||
            lp_test_result(test, commit->result) != LP_FAILED ||
            !lp_recordings_have_hit(entry->recorded, NULL) ||
            lp_locator_log_has_refused(entry, wait))
            continue;
        lp_find find = {entry->strategy,   entry->value, entry->context,
                        entry->wants_list, .test = test, .wait = wait};
        lp_run_log_list(log, entry, judge(commit, entry, &find, miss), &find);
        lp_state_cache_trim(log->states);
    }
}
