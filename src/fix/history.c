/* What the store knows beyond the last run. A run of a few tests cannot see that a locator still
 * works on the pages of the others, but their recordings say where it did. */
#include "base/text.h"
#include "fix/agreement.h"
#include "fix/fix.h"
#include "locator/query/chain.h"
#include "locator/query/locator.h"
#include "store/recorded_locators.h"

static bool has_test(const GPtrArray *tests, const char *name)
{
    for (guint i = 0; i < tests->len; i++)
        if (lp_text_equal(((lp_test *)tests->pdata[i])->name, name))
            return true;
    return false;
}

/* For each key, a list of its findings, but for checks for absence. */
static GHashTable *index_by_key(const GPtrArray *findings)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < findings->len; i++) {
        lp_finding *finding = findings->pdata[i];
        if (!g_hash_table_contains(index, finding->key))
            g_hash_table_insert(index, finding->key, g_queue_new());
        if (!finding->checks_absence)
            g_queue_push_tail(g_hash_table_lookup(index, finding->key), finding);
    }
    return index;
}

static bool was_visited(const GQueue *findings, const lp_recording *recording)
{
    for (const GList *item = findings->head; item; item = item->next) {
        const lp_finding *finding = item->data;
        if (lp_screens_share_route(finding->screen, recording->screen))
            return true;
        if (has_test(finding->tests, recording->test))
            return true;
    }
    return false;
}

/* A recording has no line, so a test that did not run may depend on any use. */
static void add_unvisited(lp_finding *heal, const lp_recording *recording)
{
    bool has_worked = heal->works_elsewhere &&
                      (heal->working_tests->len ? has_test(heal->working_tests, recording->test)
                                                : !*recording->test);
    if (!has_worked)
        lp_places_forget(&heal->working_places);
    if (!heal->works_elsewhere)
        lp_tests_add(heal->working_tests, &(lp_test){.name = recording->test, .file = ""});
}

bool lp_fix_add_history(const GPtrArray *findings, lp_store *store, lp_error *err)
{
    g_autoptr(GHashTable) by_key = index_by_key(findings);
    for (guint i = 0; i < findings->len; i++) {
        lp_finding *heal = findings->pdata[i];
        if (heal->kind == LP_HEALED && lp_store_is_rejected(store, heal))
            heal->kind = LP_REFUSED;
        if (heal->kind != LP_HEALED || (heal->works_elsewhere && !heal->working_places))
            continue;
        g_autoptr(GPtrArray) recordings = lp_store_recordings(store, heal->key, err);
        if (!recordings)
            return false;
        for (guint j = 0; j < recordings->len; j++) {
            const lp_recording *recording = recordings->pdata[j];
            if (recording->selection.nodes->len &&
                !was_visited(g_hash_table_lookup(by_key, heal->key), recording))
                add_unvisited(heal, recording);
        }
    }
    lp_findings_seek_agreement(findings, store);
    return true;
}

static void add_working(GPtrArray *working, const lp_recorded_locator *recorded,
                        const char *strategy)
{
    lp_finding *finding = lp_finding_new(LP_REFUSED);
    lp_text_take(&finding->strategy, g_strdup(strategy));
    lp_text_take(&finding->value, g_strdup(recorded->value));
    finding->works_elsewhere = recorded->is_current;
    if (*recorded->test)
        lp_tests_add(finding->tests, &(lp_test){.name = recorded->test, .file = ""});
    g_ptr_array_add(working, finding);
}

/* A recording does not say its strategy. */
static void add_as_each_strategy(GPtrArray *working, const lp_recorded_locator *recorded)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(recorded->value);
    const char *guess = chain ? LP_CHAIN_STRATEGY : lp_locator_guess_strategy(recorded->value);
    add_working(working, recorded, guess);
    if (!lp_text_equal(guess, "css selector"))
        return;
    add_working(working, recorded, "link text");
    add_working(working, recorded, "partial link text");
}

GPtrArray *lp_fix_working_locators(const GPtrArray *findings, lp_store *store, lp_error *err)
{
    g_autoptr(GPtrArray) recorded = lp_store_recorded_locators(store, err);
    if (!recorded)
        return NULL;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal),
                          tests_run = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(tests_run, "");
    for (guint i = 0; i < findings->len; i++) {
        const lp_finding *finding = findings->pdata[i];
        if (!finding->works_elsewhere)
            g_hash_table_add(listed, finding->value);
        for (guint j = 0; j < finding->tests->len; j++)
            g_hash_table_add(tests_run, ((lp_test *)finding->tests->pdata[j])->name);
    }
    for (guint i = 0; i < recorded->len; i++)
        if (((lp_recorded_locator *)recorded->pdata[i])->is_current)
            g_hash_table_add(tests_run, ((lp_recorded_locator *)recorded->pdata[i])->test);
    /* What a test that ran did not get to may be broken in the same way, and says nothing. */
    GPtrArray *working = g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
    for (guint i = 0; i < recorded->len; i++) {
        const lp_recorded_locator *each = recorded->pdata[i];
        if (!g_hash_table_contains(listed, each->value) &&
            (each->is_current || !g_hash_table_contains(tests_run, each->test)))
            add_as_each_strategy(working, each);
    }
    return working;
}
