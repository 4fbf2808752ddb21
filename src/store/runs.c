#include "store/runs.h"

#include "base/limits.h"

enum { BRIEF_WAIT_MS = 250 };

/* A test that was renamed or deleted never runs again, so its findings must lapse. */
static const int64_t CARRIED_FOR = 14 * G_TIME_SPAN_DAY;

static bool start_run(sqlite3 *database, const lp_run_record *run, lp_error *err)
{
    return lp_database_change(database, err,
                              "INSERT OR IGNORE INTO runs SELECT ?1, 0, ?2, -1, 0,"
                              " coalesce(max(started), 0) FROM runs WHERE started < ?1",
                              "lt", run->started, run->command) &&
           lp_database_change(database, err, "DELETE FROM runs WHERE started < ?", "l",
                              run->started) &&
           lp_database_change(database, err,
                              "UPDATE last_run SET cleared_to = max(cleared_to, coalesce("
                              " (SELECT max(written) + 1 FROM findings WHERE written < ?), 0))",
                              "l", run->started);
}

bool lp_store_put_run(lp_store *store, const lp_run_record *run, lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    lp_store_set_patience(store, BRIEF_WAIT_MS);
    bool began = lp_store_begin(store, err);
    lp_store_set_patience(store, LP_MAX_STORE_WAIT_MS);
    if (!began)
        return false;
    bool put = start_run(database, run, err) &&
               lp_database_change(
                   database, err,
                   "UPDATE runs SET ended = ?, command = ?, code = ?, finds = ? WHERE started = ?",
                   "ltiil", run->ended, run->command, run->code, run->finds, run->started);
    return lp_database_finish(database, put, err);
}

static void free_run(void *run)
{
    g_free(((lp_run_record *)run)->command);
    g_free(run);
}

GPtrArray *lp_store_last_runs(lp_store *store)
{
    GPtrArray *runs = g_ptr_array_new_with_free_func(free_run);
    g_autoptr(sqlite3_stmt) row =
        lp_database_query(lp_store_database(store), NULL,
                          "SELECT started, ended, command, code, finds FROM runs ORDER BY 1", "");
    while (row && sqlite3_step(row) == SQLITE_ROW) {
        lp_run_record run = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                             g_strdup(lp_database_text(row, 2)), sqlite3_column_int(row, 3),
                             sqlite3_column_int(row, 4)};
        g_ptr_array_add(runs, g_memdup2(&run, sizeof run));
    }
    return runs;
}

static char *identity_of(const lp_finding *finding)
{
    return g_strdup_printf("%d %s %s", finding->kind, finding->key, finding->suggestion);
}

static void date_findings(const GPtrArray *findings, const GPtrArray *earlier, int64_t now)
{
    g_autoptr(GHashTable) oldest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < earlier->len; i++) {
        lp_finding *finding = earlier->pdata[i];
        g_autofree char *identity = identity_of(finding);
        const lp_finding *other = g_hash_table_lookup(oldest, identity);
        if (!other || finding->first_listed < other->first_listed)
            g_hash_table_insert(oldest, g_steal_pointer(&identity), finding);
    }
    for (unsigned i = 0; i < findings->len; i++) {
        lp_finding *finding = findings->pdata[i];
        g_autofree char *identity = identity_of(finding);
        const lp_finding *same = g_hash_table_lookup(oldest, identity);
        finding->first_listed = same ? same->first_listed : now;
        finding->last_listed = now;
    }
}

/* False if no test is left. */
static bool drop_tests_that_ran(lp_finding *finding, GHashTable *ran)
{
    unsigned had = finding->tests->len;
    bool all_failed = true;
    for (unsigned i = had; i--;) {
        const lp_test *test = finding->tests->pdata[i];
        if (g_hash_table_contains(ran, test->name))
            g_ptr_array_remove_index(finding->tests, i);
        else
            all_failed &= test->result != LP_PASSED;
    }
    if (!finding->tests->len)
        return false;
    finding->count = (int)((int64_t)finding->count * finding->tests->len / had);
    finding->failed |= all_failed;
    return true;
}

bool lp_store_make_way_for(lp_store *store, const GPtrArray *findings, GHashTable *ran,
                           int64_t since, lp_error *err)
{
    g_autoptr(GPtrArray) earlier = lp_store_findings(store, err);
    if (!earlier || !lp_store_clear_findings(store, since, err))
        return false;
    int64_t now = g_get_real_time();
    date_findings(findings, earlier, now);
    for (unsigned i = 0; i < earlier->len; i++) {
        lp_finding *finding = earlier->pdata[i];
        if (finding->written >= since || now - finding->last_listed > CARRIED_FOR ||
            !drop_tests_that_ran(finding, ran))
            continue;
        /* Under its old time, so that a merge drops it: another shard has run its test. */
        g_autoptr(json_object) object = lp_finding_to_json(finding);
        if (!lp_database_change(lp_store_database(store), err,
                                "INSERT OR IGNORE INTO findings VALUES (?, ?)", "lt",
                                finding->written, lp_json_text(object)))
            return false;
    }
    return true;
}
