#include "proxy/roster.h"

#include "base/lock.h"
#include "base/text.h"

struct lp_roster {
    GMutex lock;
    GPtrArray *tests;
    GHashTable *running; /* pid -> lp_test, or NULL between tests */
};

lp_roster *lp_roster_new(void)
{
    lp_roster *roster = g_new0(lp_roster, 1);
    roster->tests = g_ptr_array_new_with_free_func((GDestroyNotify)lp_test_free);
    roster->running = g_hash_table_new(NULL, NULL);
    return roster;
}

void lp_roster_free(lp_roster *roster)
{
    if (!roster)
        return;
    g_ptr_array_unref(roster->tests);
    g_hash_table_unref(roster->running);
    g_free(roster);
}

bool lp_roster_report(lp_roster *roster, json_object *report, lp_error *err)
{
    const char *name = lp_json_string(report, "name"), *file = lp_json_string(report, "file");
    const char *result = lp_json_string(report, "result");
    void *process = GINT_TO_POINTER(json_object_get_int(lp_json_member(report, "pid")));
    if (result ? !lp_text_has_word("passed failed", result) : !name)
        return lp_fail(err, LP_E_INPUT,
                       "a test report needs a \"name\", or a \"result\" of passed or failed");
    LP_HOLD(&roster->lock);
    lp_test *test = g_hash_table_lookup(roster->running, process);
    if (test && result)
        test->result = lp_text_equal(result, "passed") ? LP_PASSED : LP_FAILED;
    test = result ? NULL : g_new0(lp_test, 1);
    if (test) {
        *test = (lp_test){g_strdup(name), g_strdup(file ? file : ""),
                          json_object_get_int(lp_json_member(report, "line")), LP_RESULT_UNKNOWN};
        g_ptr_array_add(roster->tests, test);
    }
    g_hash_table_insert(roster->running, process, test);
    return true;
}

const lp_test *lp_roster_current(lp_roster *roster, const pid_t *lineage)
{
    LP_HOLD(&roster->lock);
    void *test = NULL;
    for (; *lineage; lineage++)
        if (g_hash_table_lookup_extended(roster->running, GINT_TO_POINTER(*lineage), NULL, &test))
            return test;
    GHashTableIter only;
    g_hash_table_iter_init(&only, roster->running);
    if (g_hash_table_size(roster->running) == 1)
        g_hash_table_iter_next(&only, NULL, &test);
    return test;
}
