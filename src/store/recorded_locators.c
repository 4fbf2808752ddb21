#include "store/recorded_locators.h"

#include "store/runs.h"

static void free_locator(void *data)
{
    g_free(((lp_recorded_locator *)data)->value);
    g_free(((lp_recorded_locator *)data)->test);
    g_free(data);
}

static int64_t start_of_last_run(lp_store *store)
{
    g_autoptr(GPtrArray) runs = lp_store_last_runs(store);
    int64_t started = INT64_MAX;
    for (guint i = 0; i < runs->len; i++)
        started = MIN(started, ((lp_run_record *)runs->pdata[i])->started);
    return started;
}

GPtrArray *lp_store_recorded_locators(lp_store *store, lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    int version;
    if (!lp_database_version(database, &version, err))
        return NULL;
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        database, err,
        version < 2 ? "SELECT locator, test, ?1 < 0 FROM recordings WHERE nodes != '' GROUP BY 1, 2"
                    : "SELECT locator, test, max(last_run >= ?1) FROM recordings"
                      " LEFT JOIN state_runs USING (page) WHERE nodes != '' GROUP BY 1, 2",
        "l", start_of_last_run(store));
    if (!row)
        return NULL;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_locator);
    int status;
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
        lp_recorded_locator locator = {g_strdup(lp_database_text(row, 0)),
                                       g_strdup(lp_database_text(row, 1)),
                                       sqlite3_column_int(row, 2) != 0};
        g_ptr_array_add(found, g_memdup2(&locator, sizeof locator));
    }
    return status == SQLITE_DONE || lp_database_fail(database, err) ? g_steal_pointer(&found)
                                                                    : NULL;
}

static void clear_selection(void *data)
{
    g_free(((lp_selection *)data)->state);
    g_array_unref(((lp_selection *)data)->nodes);
}

GArray *lp_store_current_selections(lp_store *store, const char *value)
{
    GArray *found = g_array_new(false, false, sizeof(lp_selection));
    g_array_set_clear_func(found, clear_selection);
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        lp_store_database(store), NULL,
        "SELECT DISTINCT page, scope, nodes FROM recordings JOIN state_runs USING (page)"
        " WHERE locator = ?1 AND nodes != '' AND last_run >= ?2",
        "tl", value, start_of_last_run(store));
    while (row && sqlite3_step(row) == SQLITE_ROW)
        g_array_append_val(
            found, ((lp_selection){g_strdup(lp_database_text(row, 0)), sqlite3_column_int(row, 1),
                                   lp_nodes_from_text(lp_database_text(row, 2))}));
    return found;
}
