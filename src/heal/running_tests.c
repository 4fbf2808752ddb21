#include "heal/running_tests.h"

#include "base/lock.h"
#include "base/text.h"

struct lp_running_tests {
    GMutex lock;
    GPtrArray *tests;
    GHashTable *running; /* pid -> lp_test, or NULL between tests */
};

lp_running_tests *lp_running_tests_new(void)
{
    lp_running_tests *running_tests = g_new0(lp_running_tests, 1);
    running_tests->tests = g_ptr_array_new_with_free_func((GDestroyNotify)lp_test_free);
    running_tests->running = g_hash_table_new(NULL, NULL);
    return running_tests;
}

void lp_running_tests_free(lp_running_tests *running_tests)
{
    if (!running_tests)
        return;
    g_ptr_array_unref(running_tests->tests);
    g_hash_table_unref(running_tests->running);
    g_free(running_tests);
}

bool lp_running_tests_report(lp_running_tests *running_tests, json_object *report, lp_error *err)
{
    const char *name = lp_json_string(report, "name"), *file = lp_json_string(report, "file");
    const char *result = lp_json_string(report, "result");
    void *process = GINT_TO_POINTER(json_object_get_int(lp_json_member(report, "pid")));
    if (result ? !lp_text_has_word("passed failed", result) : !name)
        return lp_fail(err, LP_E_INPUT,
                       "a test report needs a \"name\", or a \"result\" of passed or failed");
    LP_HOLD(&running_tests->lock);
    lp_test *test = g_hash_table_lookup(running_tests->running, process);
    if (test && result)
        test->result = lp_text_equal(result, "passed") ? LP_PASSED : LP_FAILED;
    test = result ? NULL : g_new0(lp_test, 1);
    if (test) {
        *test = (lp_test){g_strdup(name), g_strdup(file ? file : ""),
                          json_object_get_int(lp_json_member(report, "line")), LP_RESULT_UNKNOWN};
        g_ptr_array_add(running_tests->tests, test);
    }
    g_hash_table_insert(running_tests->running, process, test);
    return true;
}

const lp_test *lp_running_tests_current(lp_running_tests *running_tests, const pid_t *lineage)
{
    LP_HOLD(&running_tests->lock);
    void *test = NULL;
    for (; *lineage; lineage++)
        if (g_hash_table_lookup_extended(running_tests->running, GINT_TO_POINTER(*lineage), NULL,
                                         &test))
            return test;
    GHashTableIter only;
    g_hash_table_iter_init(&only, running_tests->running);
    if (g_hash_table_size(running_tests->running) == 1)
        g_hash_table_iter_next(&only, NULL, &test);
    return test;
}
