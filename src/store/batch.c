#include "store/batch.h"

typedef struct {
    char *state_hash;
    GBytes *packed;
} packed_page;

static void free_page(void *data)
{
    packed_page *page = data;
    g_free(page->state_hash);
    g_bytes_unref(page->packed);
    g_free(page);
}

lp_batch *lp_batch_new(void)
{
    lp_batch *batch = g_new(lp_batch, 1);
    *batch = (lp_batch){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_page),
                        g_ptr_array_new_with_free_func((GDestroyNotify)lp_recording_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return batch;
}

void lp_batch_free(lp_batch *batch)
{
    if (!batch)
        return;
    g_hash_table_unref(batch->pages);
    g_ptr_array_unref(batch->recordings);
    g_hash_table_unref(batch->signs);
    g_hash_table_unref(batch->trails);
    g_free(batch);
}

void lp_batch_add_page(lp_batch *batch, const char *id, const char *state_hash, GBytes *packed)
{
    packed_page page = {g_strdup(state_hash), g_bytes_ref(packed)};
    g_hash_table_insert(batch->pages, g_strdup(id), g_memdup2(&page, sizeof page));
}

static bool put_pages_and_trails(sqlite3 *database, const lp_batch *batch, lp_error *err)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, batch->pages);
    for (void *id, *page; g_hash_table_iter_next(&each, &id, &page);)
        if (!lp_database_change(database, err,
                                "INSERT INTO pages VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
                                " SET signature = ?2 WHERE ?2 NOT IN (signature, '')",
                                "ttb", id, ((packed_page *)page)->state_hash,
                                ((packed_page *)page)->packed))
            return false;
    g_hash_table_iter_init(&each, batch->trails);
    for (void *test, *steps; g_hash_table_iter_next(&each, &test, &steps);)
        if (!lp_database_change(database, err, "INSERT OR REPLACE INTO trails VALUES (?, ?, ?)",
                                "tlt", test, g_get_real_time(), steps))
            return false;
    return true;
}

#define DRAFTS_TABLE                                                                               \
    "CREATE TEMP TABLE IF NOT EXISTS drafts (key, place, page, scope, nodes, generation);"

/* Another run may have made a draft its own since, and then it has a later generation. */
static const char take_back_drafts[] = DRAFTS_TABLE
    "DELETE FROM recordings WHERE (key, place, page, scope, nodes, generation) IN drafts;"
    "DELETE FROM drafts";

static bool put_draft(sqlite3 *database, const lp_recording *r, lp_error *err)
{
    g_autofree char *nodes = lp_nodes_to_text(r->selection.nodes);
    return lp_database_change(
               database, err,
               "INSERT OR IGNORE INTO recordings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, " LP_TODAY ")",
               "tttitttii", r->key, r->screen, r->selection.state, r->selection.scope, nodes,
               r->locator, r->test, (int)r->flags, r->generation) &&
           (!sqlite3_changes(database) ||
            lp_database_change(database, err, "INSERT INTO drafts VALUES (?, ?, ?, ?, ?, ?)",
                               "tttiti", r->key, r->screen, r->selection.state, r->selection.scope,
                               nodes, r->generation));
}

bool lp_store_put_drafts(lp_store *store, const lp_batch *batch, bool anew, lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    if (!lp_store_begin(store, err))
        return false;
    bool put = lp_database_run(database, anew ? take_back_drafts : DRAFTS_TABLE, err) &&
               put_pages_and_trails(database, batch, err);
    for (unsigned i = 0; put && i < batch->recordings->len; i++)
        put = put_draft(database, batch->recordings->pdata[i], err);
    return lp_store_end(store, put, err);
}

/* A page whose heading changes at every load is a new screen each time. So where this run gave a
 * locator a new screen, those that the same test saw once and never again are dropped, but for the
 * latest 6 on each route and the latest 32 in all. A locator that has a finding keeps them all. */
static const char drop_passing_screens[] =
    "WITH screens AS (SELECT key, place, max(test) AS test, max(flags & 2) AS trusted,"
    "    max(coalesce(last_run, 0)) AS run FROM recordings LEFT JOIN state_runs USING (page)"
    "  WHERE key IN touched AND key NOT IN (SELECT finding ->> 'key' FROM findings)"
    "  GROUP BY key, place HAVING max(generation) = 1 AND NOT max(flags & 4)),"
    " ranked AS (SELECT key, place, row_number() OVER (PARTITION BY key, test, trusted"
    "      ORDER BY run DESC) AS overall,"
    "    row_number() OVER (PARTITION BY key, test, trusted, substr(place, 1, 8)"
    "      ORDER BY run DESC) AS on_route FROM screens WHERE run < ?1"
    "  AND (key, test, trusted) IN (SELECT key, test, trusted FROM screens WHERE run = ?1))"
    " DELETE FROM recordings WHERE (key, place) IN"
    "  (SELECT key, place FROM ranked WHERE on_route > 6 OR overall > 32)";
G_STATIC_ASSERT(LP_TRUSTED == 2 && LP_ACCEPTED == 4);

static bool put_signs(sqlite3 *database, const char *key, const char *signs, lp_error *err)
{
    return (!signs || lp_database_change(database, err,
                                         "INSERT OR REPLACE INTO checked SELECT ?1, ?2"
                                         " WHERE EXISTS (SELECT 1 FROM recordings WHERE key = ?1)",
                                         "tt", key, signs)) &&
           lp_database_change(database, err,
                              "UPDATE recordings SET used_day = " LP_TODAY
                              " WHERE key = ? AND used_day < " LP_TODAY,
                              "t", key);
}

bool lp_store_put_batch(lp_store *store, const lp_batch *batch, lp_error *err)
{
    sqlite3 *database = lp_store_database(store);
    int64_t run = g_get_real_time();
    /* Here and not in a merge, whose order would then matter. */
    bool put =
        lp_database_run(database, "DELETE FROM state_runs WHERE page NOT IN (SELECT id FROM pages)",
                        err) &&
        lp_database_run(database, take_back_drafts, err) &&
        put_pages_and_trails(database, batch, err);
    g_autoptr(GHashTable) dated = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; put && i < batch->recordings->len; i++) {
        const lp_recording *recording = batch->recordings->pdata[i];
        put = lp_store_put_recording(store, recording, err) &&
              (recording->is_recalled || !g_hash_table_add(dated, recording->selection.state) ||
               lp_database_change(database, err,
                                  "INSERT INTO state_runs VALUES (?1, ?2, ?2) ON CONFLICT DO UPDATE"
                                  " SET " LP_JOIN_STATE_RUNS,
                                  "tl", recording->selection.state, run));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, batch->signs);
    for (void *key, *signs; put && g_hash_table_iter_next(&each, &key, &signs);)
        put = put_signs(database, key, signs, err);
    return put && (!g_hash_table_size(dated) ||
                   lp_database_change(database, err, drop_passing_screens, "l", run));
}
