#include "heal/running_tests.h"

#include "base/lock.h"
#include "base/text.h"
#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct lp_running_tests {
    GMutex lock;
    GPtrArray *tests;
    GSList *ended;       /* since that was last asked */
    GHashTable *running; /* a process that has reported -> its threads -> an lp_test, or NULL */
    int journal;
    GString *unread;
};

lp_running_tests *lp_running_tests_new(void)
{
    lp_running_tests *running_tests = g_new0(lp_running_tests, 1);
    running_tests->tests = g_ptr_array_new_with_free_func((GDestroyNotify)lp_test_free);
    running_tests->running =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    running_tests->journal = -1;
    running_tests->unread = g_string_new(NULL);
    return running_tests;
}

void lp_running_tests_free(lp_running_tests *running_tests)
{
    if (!running_tests)
        return;
    if (running_tests->journal >= 0)
        close(running_tests->journal);
    g_string_free(running_tests->unread, true);
    g_ptr_array_unref(running_tests->tests);
    g_slist_free(running_tests->ended);
    g_hash_table_unref(running_tests->running);
    g_free(running_tests);
}

static void *number_in(json_object *report, const char *key)
{
    return GINT_TO_POINTER(json_object_get_int(lp_json_member(report, key)));
}

static bool take_report(lp_running_tests *running_tests, json_object *report, lp_error *err)
{
    const char *name = lp_json_string(report, "name"), *file = lp_json_string(report, "file");
    const char *result = lp_json_string(report, "result");
    if (result ? !lp_text_has_word("passed failed skipped", result) : !name)
        return lp_fail(
            err, LP_E_INPUT,
            "a test report needs a \"name\", or a \"result\" of passed, failed or skipped");
    void *process = number_in(report, "pid"), *thread = number_in(report, "thread");
    GHashTable *threads = g_hash_table_lookup(running_tests->running, process);
    if (!threads) {
        threads = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(running_tests->running, process, threads);
    }
    lp_test *test = g_hash_table_lookup(threads, thread);
    g_hash_table_insert(threads, thread, NULL);
    if (test && result && !lp_text_equal(result, "skipped"))
        test->result = lp_text_equal(result, "passed") ? LP_PASSED : LP_FAILED;
    if (test)
        running_tests->ended = g_slist_prepend(running_tests->ended, test);
    if (!result) {
        test = g_new(lp_test, 1);
        *test = (lp_test){g_utf8_make_valid(name, -1), g_strdup(file ? file : ""),
                          GPOINTER_TO_INT(number_in(report, "line")), LP_RESULT_UNKNOWN};
        g_ptr_array_add(running_tests->tests, test);
        g_hash_table_insert(threads, thread, test);
    }
    return true;
}

bool lp_running_tests_follow(lp_running_tests *running_tests, const char *path, lp_error *err)
{
    running_tests->journal = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    return running_tests->journal >= 0 ||
           lp_fail(err, LP_E_IO, "cannot make %s: %s", path, g_strerror(errno));
}

void lp_running_tests_catch_up(lp_running_tests *running_tests)
{
    LP_HOLD(&running_tests->lock);
    GString *unread = running_tests->unread;
    char bytes[4096];
    for (ssize_t count; (count = read(running_tests->journal, bytes, sizeof bytes)) > 0;) {
        g_string_append_len(unread, bytes, count);
        for (const char *end; (end = memchr(unread->str, '\n', unread->len));) {
            g_autoptr(json_object) report =
                lp_json_parse(unread->str, (size_t)(end - unread->str), NULL);
            take_report(running_tests, report, NULL);
            g_string_erase(unread, 0, end + 1 - unread->str);
        }
    }
}

bool lp_running_tests_report(lp_running_tests *running_tests, json_object *report, lp_error *err)
{
    lp_running_tests_catch_up(running_tests);
    LP_HOLD(&running_tests->lock);
    return take_report(running_tests, report, err);
}

static void *only_value(GHashTable *table)
{
    void *value = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    if (g_hash_table_size(table) == 1)
        g_hash_table_iter_next(&each, NULL, &value);
    return value;
}

const lp_test *lp_running_tests_current(lp_running_tests *running_tests, lp_worker worker)
{
    lp_running_tests_catch_up(running_tests);
    LP_HOLD(&running_tests->lock);
    GHashTable *threads = only_value(running_tests->running);
    for (pid_t process = worker.process;
         !threads && process > 0 && g_hash_table_size(running_tests->running);) {
        threads = g_hash_table_lookup(running_tests->running, GINT_TO_POINTER(process));
        process = threads ? 0 : lp_process_parent(process);
    }
    if (!threads)
        return NULL;
    void *test = g_hash_table_lookup(threads, GINT_TO_POINTER(worker.thread));
    return test ? test : only_value(threads);
}

void lp_running_tests_take_ended(lp_running_tests *running_tests, GHashTable *set)
{
    lp_running_tests_catch_up(running_tests);
    LP_HOLD(&running_tests->lock);
    for (GSList *item = running_tests->ended; item; item = item->next)
        g_hash_table_add(set, item->data);
    g_clear_slist(&running_tests->ended, NULL);
}

unsigned lp_running_tests_count(lp_running_tests *running_tests)
{
    LP_HOLD(&running_tests->lock);
    return running_tests->tests->len;
}
