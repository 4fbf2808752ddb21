#include "links/crawl/cache.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "store/database.h"
#include "text/url.h"

static const lp_schema schema = {
    "link-cache.db", 1,
    "CREATE TABLE verdicts (key TEXT PRIMARY KEY, unverified INTEGER NOT NULL,"
    "                       reason TEXT NOT NULL, checked_at INTEGER NOT NULL) WITHOUT ROWID",
    NULL};

struct lp_link_cache {
    sqlite3 *database;
    char *settings; /* those that could turn a pass into a failure */
    int64_t now, oldest;
};

lp_link_cache *lp_link_cache_open(const lp_link_options *options, lp_error *err)
{
    sqlite3 *database =
        lp_database_open(options->store ? options->store : LP_DEFAULT_STORE, &schema, true, err);
    if (!database)
        return NULL;
    lp_link_cache *cache = g_new(lp_link_cache, 1);
    cache->database = database;
    cache->settings = g_strdup_printf("%s %s %d %d %d %d", options->method ? options->method : "",
                                      options->accept ? options->accept : "", options->no_fragments,
                                      options->insecure, options->render, options->adviser != NULL);
    size_t length = 0;
    g_autofree char *model =
        options->model ? lp_file_read(options->model, LP_MAX_MODEL_JSON_BYTES, &length, NULL)
                       : NULL;
    g_autofree char *headers = options->header ? g_strjoinv("\n", options->header) : NULL;
    g_autofree char *logins = options->basic_auth ? g_strjoinv("\n", options->basic_auth) : NULL;
    const char *parts[] = {LP_VERSION, model, headers, logins, options->user_agent};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        lp_text_take(&cache->settings, g_compute_hmac_for_string(
                                           G_CHECKSUM_SHA256, (const guchar *)cache->settings,
                                           strlen(cache->settings), parts[i] ? parts[i] : "", -1));
    cache->now = g_get_real_time() / G_USEC_PER_SEC;
    cache->oldest = cache->now - (int64_t)options->max_cache_age_s;
    return cache;
}

void lp_link_cache_free(lp_link_cache *cache)
{
    if (!cache)
        return;
    sqlite3_close(cache->database);
    g_free(cache->settings);
    g_free(cache);
}

static char *key_of(const lp_link_cache *cache, const lp_link *link)
{
    g_autofree char *all = g_strdup_printf("%s\n%u %d\n%s\n%s\n%s", cache->settings, link->reach,
                                           link->kind, link->address, link->words, link->label);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

void lp_link_cache_recall(lp_link_cache *cache, lp_link *link)
{
    if (!lp_url_is_web(link->address))
        return;
    g_autofree char *key = key_of(cache, link);
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        cache->database, NULL,
        "SELECT unverified, reason FROM verdicts WHERE key = ? AND checked_at > ?", "tl", key,
        cache->oldest);
    if (row && sqlite3_step(row) == SQLITE_ROW)
        lp_link_settle(link, sqlite3_column_int(row, 0) ? LP_LINK_UNVERIFIED : LP_LINK_OK, "%s",
                       lp_database_text(row, 1));
}

static bool is_worth_keeping(const lp_link *link)
{
    const lp_document *target = link->target;
    if (!target || target->name || target->status != LP_LINK_OK || !lp_url_is_web(link->address))
        return false;
    bool walled =
        target->stand_in.kind == LP_STAND_IN_LOGIN || target->stand_in.kind == LP_STAND_IN_BOT_WALL;
    return link->result.status == LP_LINK_OK ||
           (link->result.status == LP_LINK_UNVERIFIED && !walled && !link->redirected);
}

bool lp_link_cache_save(lp_link_cache *cache, const GPtrArray *links, lp_error *err)
{
    if (!lp_database_run(cache->database, "BEGIN IMMEDIATE", err))
        return false;
    bool saved = lp_database_change(
        cache->database, err, "DELETE FROM verdicts WHERE checked_at <= ?", "l", cache->oldest);
    for (unsigned i = 0; saved && i < links->len; i++) {
        const lp_link *link = links->pdata[i];
        g_autofree char *key = is_worth_keeping(link) ? key_of(cache, link) : NULL;
        saved = !key || lp_database_change(cache->database, err,
                                           "REPLACE INTO verdicts VALUES (?, ?, ?, ?)", "titl", key,
                                           link->result.status == LP_LINK_UNVERIFIED,
                                           link->result.reason, cache->now);
    }
    return lp_database_finish(cache->database, saved, err);
}
