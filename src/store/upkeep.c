#include "store/upkeep.h"

#include <string.h>

bool lp_store_list(lp_store *store, void (*show)(const lp_locator_row *row), lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        database, err,
        "SELECT locator, count(DISTINCT place), sum(nodes != ''), sum(nodes = ''),"
        " date(max(used_day) * 86400, 'unixepoch') FROM recordings GROUP BY 1 ORDER BY 1",
        "");
    while (row && sqlite3_step(row) == SQLITE_ROW)
        show(&(lp_locator_row){lp_database_text(row, 0), sqlite3_column_int(row, 1),
                               sqlite3_column_int(row, 2), sqlite3_column_int(row, 3),
                               lp_database_text(row, 4)});
    return row && (sqlite3_reset(row) == SQLITE_OK || lp_database_fail(database, err));
}

int lp_store_check(lp_store *store, lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        database, err,
        "SELECT iif((SELECT * FROM pragma_integrity_check) = 'ok', count(DISTINCT locator), -1)"
        " FROM recordings",
        "");
    int count = row && sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_int(row, 0) : -1;
    if (count < 0)
        lp_fail(err, LP_E_INPUT,
                "%s is corrupt or locked; restore it, or move it away and record again",
                sqlite3_db_filename(database, "main"));
    return count;
}

/* All that is accepted at once shares a generation, so that none of it replaces the rest. */
static bool accept(lp_store *store, const lp_finding *finding, GHashTable *generations,
                   lp_error *err)
{
    g_autoptr(GPtrArray) recorded = lp_store_recordings(store, finding->key, err);
    /* A check for absence is listed for its locator's heal, and goes when that is settled. */
    if (!recorded || !*finding->after.state || finding->checks_absence)
        return recorded;
    lp_recording recording = {finding->key,
                              finding->screen,
                              finding->after,
                              finding->value,
                              "",
                              .flags = LP_TRUSTED | LP_ACCEPTED};
    int latest = 0;
    for (unsigned i = 0; i < recorded->len; i++) {
        const lp_recording *earlier = recorded->pdata[i];
        latest = MAX(latest, earlier->generation);
        recording.flags |= earlier->flags & LP_USE_FLAGS;
    }
    if (finding->kind == LP_DRIFTED)
        recording.flags &= ~(unsigned)LP_ACCEPTED;
    if (!g_hash_table_contains(generations, finding->key))
        g_hash_table_insert(generations, g_strdup(finding->key), GINT_TO_POINTER(latest + 1));
    recording.generation = GPOINTER_TO_INT(g_hash_table_lookup(generations, finding->key));
    return lp_store_put_recording(store, &recording, err);
}

static bool reject(lp_store *store, const lp_finding *finding, lp_error *err)
{
    return lp_database_change(lp_store_database(store), err,
                              "INSERT OR IGNORE INTO rejections VALUES (?, ?, ?)", "ttt",
                              finding->value, finding->suggestion, finding->element);
}

static int settle(lp_store *store, bool accepts, lp_finding_filter *is_chosen, void *data,
                  lp_error *err)
{
    if (!lp_store_begin(store, err))
        return -1;
    g_autoptr(GHashTable) generations =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) findings = lp_store_findings(store, err);
    g_autoptr(GPtrArray) settled = g_ptr_array_new();
    bool succeeded = findings && lp_store_clear_findings(store, INT64_MAX, err);
    for (unsigned i = 0; succeeded && i < findings->len; i++) {
        lp_finding *finding = findings->pdata[i];
        if ((accepts || finding->kind == LP_HEALED) && is_chosen(finding, data)) {
            g_ptr_array_add(settled, finding);
            succeeded =
                accepts ? accept(store, finding, generations, err) : reject(store, finding, err);
        } else {
            succeeded = lp_store_put_finding(store, finding, err);
        }
    }
    g_autoptr(GPtrArray) groups = lp_findings_group(settled);
    return lp_store_end(store, succeeded, err) ? (int)groups->len : -1;
}

int lp_store_accept(lp_store *store, lp_finding_filter *is_chosen, void *data, lp_error *err)
{
    return settle(store, true, is_chosen, data, err);
}

int lp_store_reject(lp_store *store, lp_finding_filter *is_chosen, void *data, lp_error *err)
{
    return settle(store, false, is_chosen, data, err);
}

bool lp_store_forget_rejection(lp_store *store, const lp_finding *heal, lp_error *err)
{
    if (!lp_store_is_rejected(store, heal))
        return true;
    sqlite3 *database = lp_store_database(store);
    return lp_database_change(
        database, err,
        "DELETE FROM rejections WHERE locator = ? AND (suggestion = ? OR element = ?)", "ttt",
        heal->value, heal->suggestion, heal->element);
}

bool lp_store_merge(lp_store *store, lp_store *other, lp_error *err)
{
    /* ?1 is whether the other store is of format 1. */
    static const char *const join[] = {
        "INSERT INTO pages SELECT id, signature, iif(?1, scrub_page(snapshot), snapshot)"
        "  FROM other.pages WHERE true ON CONFLICT DO UPDATE"
        "  SET signature = max(signature, excluded.signature)",
        "INSERT INTO recordings SELECT key, place, page, scope, nodes,"
        "  iif(?1, scrub_locator(locator), locator), iif(?1, scrub_text(test), test), flags,"
        "  generation, used_day FROM other.recordings WHERE true ON CONFLICT DO UPDATE"
        "  SET " LP_JOIN_RECORDINGS,
        /* Each shard has the signs of its own tests. */
        "INSERT INTO checked SELECT * FROM other.checked WHERE NOT ?1 ON CONFLICT DO UPDATE"
        "  SET states = (SELECT json_group_object(key, json(value)) FROM"
        "    (SELECT key, max(value) AS value FROM (SELECT key, value, type FROM "
        "json_each(checked.states)"
        "      UNION ALL SELECT key, value, type FROM json_each(excluded.states))"
        "     WHERE type = 'array' GROUP BY key))"
        "  WHERE states != excluded.states",
        "INSERT OR IGNORE INTO rejections SELECT scrub_locator(locator), scrub_locator(suggestion),"
        "  iif(?1, scrub_text(element), element) FROM other.rejections",
        "INSERT OR IGNORE INTO findings SELECT written, iif(?1, scrub_finding(finding), finding)"
        "  FROM other.findings",
    };
    static const char join_findings[] =
        /* A shard that ran has dropped the baseline's findings, which the others may still hold. */
        "INSERT INTO last_run SELECT * FROM other.last_run;"
        "DELETE FROM findings WHERE written < (SELECT max(cleared_to) FROM last_run);"
        "DELETE FROM last_run WHERE rowid != (SELECT rowid FROM last_run ORDER BY cleared_to DESC)";
    static const char join_format_2[] =
        "INSERT INTO trails SELECT * FROM other.trails WHERE true ON CONFLICT DO UPDATE"
        "  SET written = excluded.written, steps = excluded.steps"
        "  WHERE (excluded.written, excluded.steps) > (written, steps);"
        "INSERT INTO state_runs SELECT * FROM other.state_runs WHERE true ON CONFLICT DO UPDATE"
        "  SET " LP_JOIN_STATE_RUNS ";"
        "INSERT OR REPLACE INTO runs SELECT * FROM other.runs AS new WHERE NOT EXISTS"
        "  (SELECT 1 FROM main.runs AS old WHERE old.started = new.started AND old.ended);"
        "DELETE FROM runs WHERE started <= (SELECT max(replaces) FROM runs)";
    sqlite3 *database = lp_store_database(store);
    const char *path = sqlite3_db_filename(lp_store_database(other), "main");
    if (strcmp(path, sqlite3_db_filename(database, "main")) == 0)
        return true;
    int format = 0;
    if (!lp_database_version(lp_store_database(other), &format, err) ||
        !lp_database_change(database, err, "ATTACH ? AS other", "t", path))
        return false;
    bool merged = lp_store_begin(store, err);
    if (merged) {
        bool joined = true;
        for (size_t i = 0; joined && i < G_N_ELEMENTS(join); i++)
            joined = lp_database_change(database, err, join[i], "i", format == 1);
        joined = joined && lp_database_run(database, join_findings, err) &&
                 (format < 2 || lp_database_run(database, join_format_2, err));
        merged = lp_store_end(store, joined, err);
    }
    lp_database_run(database, "DETACH other", NULL);
    return merged;
}

int lp_store_prune(lp_store *store, int days, lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    if (!lp_store_begin(store, err))
        return -1;
    bool dropped = lp_database_change(
        database, err, "DELETE FROM recordings WHERE used_day <= unixepoch() / 86400 - ?", "i",
        days);
    int count = sqlite3_changes(database);
    dropped =
        dropped &&
        lp_database_change(
            database, err,
            "DELETE FROM trails WHERE written / 86400000000 <= unixepoch() / 86400 - ?", "i", days);
    return lp_store_end(store, dropped, err) ? count : -1;
}
