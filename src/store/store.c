#include "store/store.h"

#include "page/keys.h"
#include "page/snapshot.h"
#include "store/packing.h"
#include "store/scrubbing.h"

#include <string.h>

struct lp_store {
    sqlite3 *database;
    sqlite3_stmt *by_key; /* asked at every find */
};

#define STATE_RUNS_TABLE                                                                           \
    "CREATE TABLE state_runs (page TEXT PRIMARY KEY, first_run INTEGER NOT NULL,"                  \
    "  last_run INTEGER NOT NULL) WITHOUT ROWID"

/* A run replaces those that started up to `replaces`, in a merge too. */
#define RUNS_TABLE                                                                                 \
    "CREATE TABLE runs (started INTEGER PRIMARY KEY, ended INTEGER NOT NULL,"                      \
    "  command TEXT NOT NULL, code INTEGER NOT NULL, finds INTEGER NOT NULL,"                      \
    "  replaces INTEGER NOT NULL);"

#define TRAILS_TABLE                                                                               \
    "CREATE TABLE trails (test TEXT PRIMARY KEY, written INTEGER NOT NULL, steps TEXT NOT NULL);"

static const char *const upgrades[] = {
    "UPDATE pages SET snapshot = scrub_page(snapshot);"
    "UPDATE recordings SET locator = scrub_locator(locator), test = scrub_text(test);"
    "UPDATE OR REPLACE findings SET finding = scrub_finding(finding);"
    "UPDATE OR REPLACE rejections SET locator = scrub_locator(locator),"
    "  suggestion = scrub_locator(suggestion), element = scrub_text(element);"
    "DELETE FROM checked;" RUNS_TABLE TRAILS_TABLE STATE_RUNS_TABLE};

/* The columns call a screen "place", a state "page", and its hash "signature". */
static const lp_schema schema = {
    .file = LP_RECORDINGS_FILE,
    .version = 2,
    .upgrades = upgrades,
    .tables = "CREATE TABLE pages (id TEXT PRIMARY KEY, signature TEXT NOT NULL,"
              "  snapshot BLOB NOT NULL);"
              "CREATE TABLE recordings (key TEXT, place TEXT, page TEXT, scope INTEGER, nodes TEXT,"
              "  locator TEXT NOT NULL, test TEXT NOT NULL, flags INTEGER NOT NULL,"
              "  generation INTEGER NOT NULL, used_day INTEGER NOT NULL,"
              "  PRIMARY KEY (key, place, page, scope, nodes)) WITHOUT ROWID;"
              "CREATE TABLE checked (key TEXT PRIMARY KEY, states TEXT NOT NULL);"
              "CREATE TABLE findings (written INTEGER, finding TEXT,"
              "  PRIMARY KEY (written, finding));"
              /* Findings up to this time were replaced. */
              "CREATE TABLE last_run (cleared_to INTEGER NOT NULL);"
              "INSERT INTO last_run VALUES (0);"
              "CREATE TABLE rejections (locator TEXT, suggestion TEXT, element TEXT,"
              "  PRIMARY KEY (locator, suggestion, element)) WITHOUT ROWID;" RUNS_TABLE TRAILS_TABLE
                  STATE_RUNS_TABLE,
};

lp_store *lp_store_open(const char *folder, bool create, lp_error *err)
{
    g_autoptr(lp_store) store = g_new0(lp_store, 1);
    store->database = lp_database_open(folder, &schema, create, err);
    if (!store->database)
        return NULL;
    lp_scrubbing_teach(store->database);
    store->by_key = lp_database_query(
        store->database, err,
        "SELECT place, page, scope, nodes, locator, test, flags, generation, signature"
        " FROM recordings JOIN pages ON id = page WHERE key = ?",
        "");
    return store->by_key ? g_steal_pointer(&store) : NULL;
}

void lp_store_free(lp_store *store)
{
    if (!store)
        return;
    sqlite3_finalize(store->by_key);
    sqlite3_close(store->database);
    g_free(store);
}

void lp_store_set_patience(lp_store *store, int wait_ms)
{
    sqlite3_busy_timeout(store->database, wait_ms);
}

bool lp_store_is_locked(lp_store *store)
{
    return sqlite3_errcode(store->database) == SQLITE_BUSY;
}

sqlite3 *lp_store_database(lp_store *store)
{
    return store->database;
}

void lp_recording_free(lp_recording *recording)
{
    g_free(recording->key);
    g_free(recording->screen);
    g_free(recording->selection.state);
    g_array_unref(recording->selection.nodes);
    g_free(recording->locator);
    g_free(recording->test);
    g_free(recording->state_hash);
    g_free(recording);
}

bool lp_screens_share_route(const char *screen, const char *other)
{
    return strncmp(screen, other, strcspn(screen, "-") + 1) == 0;
}

GPtrArray *lp_store_recordings(lp_store *store, const char *key, lp_error *err)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)lp_recording_free);
    sqlite3_stmt *row = store->by_key;
    sqlite3_bind_text(row, 1, key, -1, SQLITE_TRANSIENT);
    while (sqlite3_step(row) == SQLITE_ROW) {
        lp_recording *recording = g_new(lp_recording, 1);
        *recording = (lp_recording){
            .key = g_strdup(key),
            .screen = g_strdup(lp_database_text(row, 0)),
            .selection = {g_strdup(lp_database_text(row, 1)), sqlite3_column_int(row, 2),
                          lp_nodes_from_text(lp_database_text(row, 3))},
            .locator = g_strdup(lp_database_text(row, 4)),
            .test = g_strdup(lp_database_text(row, 5)),
            .flags = (unsigned)sqlite3_column_int(row, 6),
            .generation = sqlite3_column_int(row, 7),
            .state_hash = g_strdup(lp_database_text(row, 8)),
        };
        g_ptr_array_add(found, recording);
    }
    if (sqlite3_reset(row) == SQLITE_OK)
        return g_steal_pointer(&found);
    lp_database_fail(store->database, err);
    return NULL;
}

json_object *lp_store_signs(lp_store *store, const char *key)
{
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        store->database, NULL, "SELECT states FROM checked WHERE key = ?", "t", key);
    const char *text = row && sqlite3_step(row) == SQLITE_ROW ? lp_database_text(row, 0) : NULL;
    g_autoptr(json_object) signs = text ? lp_json_parse(text, strlen(text), NULL) : NULL;
    return json_object_is_type(signs, json_type_object) ? g_steal_pointer(&signs) : NULL;
}

bool lp_store_one_run_saw(lp_store *store, const char *recorded, const char *id,
                          const char *state_hash)
{
    /* Format 1 lacks the table, and so knows of no such run. */
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        store->database, NULL,
        "SELECT 1 FROM state_runs AS one, state_runs AS other WHERE one.page = ?1"
        " AND other.page IN (SELECT ?2 UNION SELECT id FROM pages WHERE signature = nullif(?3, ''))"
        " AND (other.first_run IN (one.first_run, one.last_run)"
        "   OR other.last_run IN (one.first_run, one.last_run))",
        "ttt", recorded, id, state_hash);
    return row && sqlite3_step(row) == SQLITE_ROW;
}

GPtrArray *lp_store_trails(lp_store *store, const char *test)
{
    GPtrArray *trails = g_ptr_array_new_with_free_func(g_free);
    /* Format 1 lacks the table. */
    g_autoptr(sqlite3_stmt) row =
        test ? lp_database_query(store->database, NULL, "SELECT steps FROM trails WHERE test = ?",
                                 "t", test)
             : lp_database_query(store->database, NULL, "SELECT steps FROM trails", "");
    while (row && sqlite3_step(row) == SQLITE_ROW)
        g_ptr_array_add(trails, g_strdup(lp_database_text(row, 0)));
    return trails;
}

GBytes *lp_store_packed_page(lp_store *store, const char *id, lp_error *err)
{
    g_autoptr(sqlite3_stmt) row =
        lp_database_query(store->database, err, "SELECT snapshot FROM pages WHERE id = ?", "t", id);
    int step = row ? sqlite3_step(row) : SQLITE_ERROR;
    if (step == SQLITE_ROW)
        return g_bytes_new(sqlite3_column_blob(row, 0), (size_t)sqlite3_column_bytes(row, 0));
    if (step == SQLITE_DONE)
        lp_fail(err, LP_E_UNSUPPORTED, "another run has replaced a recorded page");
    else
        lp_database_fail(store->database, err);
    return NULL;
}

lp_page *lp_store_page(lp_store *store, const char *id, lp_error *err)
{
    g_autoptr(GBytes) packed = lp_store_packed_page(store, id, err);
    g_autofree char *stored = packed ? lp_unpack(packed, err) : NULL;
    /* A store of format 1 is read as it is. */
    g_autofree char *text = stored ? lp_keys_hide_in_snapshot(stored) : NULL;
    return text ? lp_snapshot_read(text, strlen(text), err) : NULL;
}

GPtrArray *lp_store_findings(lp_store *store, lp_error *err)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        store->database, err,
        "SELECT finding, written, written < cleared_to FROM findings, last_run ORDER BY 2, 1", "");
    while (row && sqlite3_step(row) == SQLITE_ROW) {
        const char *text = lp_database_text(row, 0);
        g_autoptr(json_object) object = lp_json_parse(text, strlen(text), NULL);
        lp_finding *finding = lp_finding_from_json(object);
        finding->written = sqlite3_column_int64(row, 1);
        finding->is_earlier |= sqlite3_column_int(row, 2);
        if (!finding->last_listed) { /* format 1 */
            finding->first_listed = finding->last_listed = finding->written;
            lp_finding_scrub(finding);
        }
        g_ptr_array_add(found, finding);
    }
    if (row && sqlite3_reset(row) == SQLITE_OK)
        return g_steal_pointer(&found);
    lp_database_fail(store->database, err);
    return NULL;
}

bool lp_store_is_rejected(lp_store *store, const lp_finding *heal)
{
    g_autoptr(sqlite3_stmt) row =
        lp_database_query(store->database, NULL,
                          "SELECT 1 FROM rejections WHERE locator = ? AND (nullif(suggestion, '') "
                          "= ? OR element = ?)",
                          "ttt", heal->value, heal->suggestion, heal->element);
    /* A store that cannot say counts as a rejection. */
    return !row || sqlite3_step(row) != SQLITE_DONE;
}

/* These list what a write has touched, so that its end need not look at the rest. */
static const char watch_changes[] =
    "CREATE TEMP TABLE IF NOT EXISTS touched (key TEXT PRIMARY KEY);"
    "CREATE TEMP TABLE IF NOT EXISTS loose (page TEXT);"
    "CREATE TEMP TRIGGER IF NOT EXISTS added AFTER INSERT ON main.recordings BEGIN"
    "  INSERT INTO touched SELECT new.key WHERE new.key NOT IN touched; END;"
    "CREATE TEMP TRIGGER IF NOT EXISTS renewed AFTER UPDATE OF generation ON main.recordings BEGIN"
    "  INSERT INTO touched SELECT new.key WHERE new.key NOT IN touched; END;"
    "CREATE TEMP TRIGGER IF NOT EXISTS dropped AFTER DELETE ON main.recordings BEGIN"
    "  INSERT INTO touched SELECT old.key WHERE old.key NOT IN touched;"
    "  INSERT INTO loose VALUES (old.page); END;"
    "CREATE TEMP TRIGGER IF NOT EXISTS settled AFTER DELETE ON main.findings BEGIN"
    "  INSERT INTO loose VALUES (old.finding ->> '$.\"before.page\"'),"
    "    (old.finding ->> '$.\"after.page\"'); END";

bool lp_store_begin(lp_store *store, lp_error *err)
{
    return lp_database_begin(store->database, &schema, err) &&
           (lp_database_run(store->database, watch_changes, err) ||
            lp_database_finish(store->database, false, err));
}

bool lp_store_put_recording(lp_store *store, const lp_recording *r, lp_error *err)
{
    g_autofree char *nodes = lp_nodes_to_text(r->selection.nodes);
    return lp_database_change(store->database, err,
                              "INSERT INTO recordings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, " LP_TODAY
                              ") ON CONFLICT DO UPDATE"
                              " SET " LP_JOIN_RECORDINGS,
                              "tttitttii", r->key, r->screen, r->selection.state,
                              r->selection.scope, nodes, r->locator, r->test, (int)r->flags,
                              r->generation);
}

bool lp_store_clear_findings(lp_store *store, int64_t time, lp_error *err)
{
    return lp_database_change(store->database, err,
                              "UPDATE last_run SET cleared_to = max(cleared_to, coalesce("
                              "  (SELECT max(written) + 1 FROM findings WHERE written < ?), 0))",
                              "l", time) &&
           lp_database_change(store->database, err, "DELETE FROM findings WHERE written < ?", "l",
                              time);
}

bool lp_store_put_finding(lp_store *store, const lp_finding *finding, lp_error *err)
{
    g_autoptr(json_object) object = lp_finding_to_json(finding);
    return lp_database_change(store->database, err, "INSERT OR IGNORE INTO findings VALUES (?, ?)",
                              "lt", g_get_real_time(), lp_json_text(object));
}

#define BY_REPEATED_FINDING                                                                        \
    " FROM findings GROUP BY json_extract(finding, '$.key', '$.place', '$.kind', '$.suggestion',"  \
    " '$.element', '$.failed', '$.works_elsewhere', '$.tests', '$.working_tests',"                 \
    " '$.checks_absence', '$.may_have_failed_test', '$.lines', '$.working_lines')"

bool lp_store_fold_findings(lp_store *store, lp_error *err)
{
    return lp_database_run(
        store->database,
        "UPDATE findings SET finding = json_set(finding, '$.count', uses, '$.confidence', least)"
        " FROM (SELECT max(rowid) AS latest, sum(finding ->> 'count') AS uses,"
        "  min(finding ->> 'confidence') AS least" BY_REPEATED_FINDING " HAVING count(*) > 1)"
        " WHERE findings.rowid = latest;"
        "DELETE FROM findings WHERE rowid NOT IN (SELECT max(rowid)" BY_REPEATED_FINDING ")",
        err);
}

/* What is left depends only on which rows were ever put, so merging has no order.
 * A hit gives way to a later hit or an accepted miss. A miss gives way to a later one from its own
 * test and, if no passing test made it, to any later recording. */
static const char drop_replaced[] =
    "DELETE FROM recordings WHERE (key, place, page, scope, nodes) IN"
    " (SELECT key, place, page, scope, nodes FROM (SELECT *,"
    "    max(generation) OVER screen AS latest,"
    "    max(generation) FILTER (WHERE nodes != '' OR flags & 4) OVER screen AS latest_hit,"
    "    max(generation) FILTER (WHERE nodes = '') OVER (PARTITION BY key, place, test) AS "
    "latest_miss"
    "    FROM recordings WHERE key IN touched WINDOW screen AS (PARTITION BY key, place))"
    "  WHERE generation < iif(nodes != '', latest_hit, iif(flags & 2, latest_miss, latest)));"
    "DELETE FROM checked WHERE key IN touched"
    "  AND NOT EXISTS (SELECT 1 FROM recordings WHERE key = checked.key);"
    "DELETE FROM pages WHERE id IN loose AND id NOT IN (SELECT page FROM recordings"
    "  UNION SELECT finding ->> '$.\"before.page\"' FROM findings"
    "  UNION SELECT finding ->> '$.\"after.page\"' FROM findings);"
    "DELETE FROM touched; DELETE FROM loose";
G_STATIC_ASSERT(LP_TRUSTED == 2 && LP_ACCEPTED == 4);

bool lp_store_end(lp_store *store, bool succeeded, lp_error *err)
{
    return lp_database_finish(
        store->database, succeeded && lp_database_run(store->database, drop_replaced, err), err);
}
