#include "links/drift/history.h"

#include "base/text.h"
#include "links/drift/expectation.h"
#include "store/database.h"
#include "text/url.h"

static const lp_schema schema = {
    "links.db", 1,
    "CREATE TABLE pages (digest TEXT PRIMARY KEY, summary BLOB NOT NULL);"
    "CREATE TABLE links (key TEXT PRIMARY KEY, page TEXT NOT NULL, accepted INTEGER NOT NULL)"
    "    WITHOUT ROWID",
    NULL};

enum { LEAST_ARTICLE_WORDS = 20, QUOTED_CHARACTERS = 60 };

/* The share of the shorter text's runs of words that the other has too. */
static float shared_runs(const GArray *a, const GArray *b)
{
    unsigned i = 0, n = 0, shared = 0;
    while (i < a->len && n < b->len) {
        int order = lp_hash_order(&g_array_index(a, uint32_t, i), &g_array_index(b, uint32_t, n));
        shared += order == 0;
        i += order <= 0;
        n += order >= 0;
    }
    return shared ? (float)shared / (float)MIN(i, n) : 0;
}

static bool same_headline(const lp_word_weights *word_weights, const char *before, const char *now)
{
    lp_stems old, new;
    lp_stems_set(&old, before);
    lp_stems_set(&new, now);
    return !old.count || !new.count || lp_share_in_phrase(word_weights, &old, &new) > 0.9F ||
           lp_share_in_phrase(word_weights, &new, &old) > 0.9F;
}

static bool is_list(const lp_page_summary *page)
{
    const lp_page_counts *counts = &page->counts;
    return counts->listed_words * 3 > counts->prose_words ||
           (counts->headings > 2 && counts->prose_words < 50 * counts->headings);
}

bool lp_page_was_replaced(const lp_word_weights *word_weights, lp_page_summary *before,
                          lp_page_summary *now, bool is_front_page)
{
    float runs = shared_runs(before->fingerprint, now->fingerprint);
    float keywords =
        MAX(lp_share_in_page(word_weights, lp_keywords(word_weights, before), now, LP_TERM_COUNT),
            lp_share_in_page(word_weights, lp_keywords(word_weights, now), before, LP_TERM_COUNT));
    bool same_title = same_headline(word_weights, before->title, now->title);
    bool same_heading = same_headline(word_weights, before->heading, now->heading);
    bool changes_by_nature = is_front_page || (is_list(before) && is_list(now));
    /* On a front page the main heading is often the day's top story. */
    if (changes_by_nature && (*now->title ? same_title : same_heading))
        return false;
    if (!same_title || !same_heading)
        return runs < 0.3F && keywords < 0.6F;
    return runs < 0.1F && keywords < 0.25F &&
           MIN(before->counts.prose_words, now->counts.prose_words) >= LEAST_ARTICLE_WORDS;
}

typedef struct {
    sqlite3 *database;
    const lp_word_weights *word_weights;
    bool accept_drift;
    char *here;          /* the current folder's URL */
    GHashTable *digests; /* lp_page_summary * -> its digest, once it is stored */
    GHashTable *changes; /* "old digest, new digest" -> the old heading if replaced, else NULL */
    GHashTable *passed;  /* key -> lp_link *; written last, since links may share a key */
} session;

static char *key_of(const session *state, const lp_link *link)
{
    const char *url = link->result.url, *root = link->source->root;
    const char *top = root && g_str_has_prefix(url, root) ? root : state->here;
    url += g_str_has_prefix(url, top) ? strlen(top) : 0;
    g_autofree char *all = g_strconcat(url, "\n", link->words, "\n", link->label, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static const char *store_page(session *state, lp_page_summary *page, lp_error *err)
{
    char *digest = g_hash_table_lookup(state->digests, page);
    if (digest)
        return digest;
    g_autoptr(GBytes) packed = lp_page_summary_pack(page);
    digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, packed);
    g_hash_table_insert(state->digests, page, digest);
    return lp_database_change(state->database, err, "INSERT OR IGNORE INTO pages VALUES (?, ?)",
                              "tb", digest, packed)
               ? digest
               : NULL;
}

/* The heading of the recorded page if the link's target has replaced it, or else NULL. */
static const char *replaced_heading(session *state, const lp_link *link, const char *old_digest,
                                    const char *digest)
{
    lp_expectation expectation;
    lp_expectation_of(state->word_weights, link, &expectation);
    bool is_front_page = lp_url_is_home(link->address) || expectation.kind == LP_EXPECT_CATEGORY;
    g_autofree char *change = g_strdup_printf("%s %s %d", old_digest, digest, is_front_page);
    void *heading = NULL;
    if (g_hash_table_lookup_extended(state->changes, change, NULL, &heading))
        return heading;
    g_autoptr(sqlite3_stmt) row = lp_database_query(
        state->database, NULL, "SELECT summary FROM pages WHERE digest = ?", "t", old_digest);
    if (row && sqlite3_step(row) == SQLITE_ROW) {
        const void *blob = sqlite3_column_blob(row, 0);
        g_autoptr(GBytes) packed = g_bytes_new(blob, (size_t)sqlite3_column_bytes(row, 0));
        g_autoptr(lp_page_summary) before = lp_page_summary_unpack(packed);
        if (before &&
            lp_page_was_replaced(state->word_weights, before, link->target->summary, is_front_page))
            heading = lp_text_printable(*before->heading ? before->heading : before->title,
                                        QUOTED_CHARACTERS);
    }
    g_hash_table_insert(state->changes, g_steal_pointer(&change), heading);
    return heading;
}

static bool compare(session *state, lp_link *link, lp_error *err)
{
    lp_link_result *result = &link->result;
    bool is_ordinary = link->target->stand_in.kind == LP_STAND_IN_NONE &&
                       !(link->redirected && result->status == LP_LINK_UNVERIFIED);
    if (link->kind == LP_RESOURCE || (!is_ordinary && !lp_link_is_finding(result)))
        return true;
    g_autofree char *key = key_of(state, link);
    const char *digest = store_page(state, link->target->summary, err);
    g_autoptr(sqlite3_stmt) row =
        digest ? lp_database_query(state->database, err,
                                   "SELECT page, accepted FROM links WHERE key = ?", "t", key)
               : NULL;
    if (!row)
        return false;
    bool known = sqlite3_step(row) == SQLITE_ROW;
    bool unchanged = known && lp_text_equal(lp_database_text(row, 0), digest);
    const char *was = known && !unchanged
                          ? replaced_heading(state, link, lp_database_text(row, 0), digest)
                          : NULL;
    bool accepted = known && !was && sqlite3_column_int(row, 1) && (unchanged || is_ordinary);
    if (was && result->status != LP_LINK_DRIFT)
        lp_link_settle(link, LP_LINK_DRIFT,
                       "another page has replaced \"%s\" since the link last passed", was);
    link->accepted = accepted || (lp_link_is_finding(result) && state->accept_drift);
    if (lp_link_is_finding(result) && link->accepted)
        lp_link_settle(link, LP_LINK_OK, "accepted with --accept-drift");
    if (!lp_link_is_finding(result) && (!unchanged || link->accepted != accepted))
        g_hash_table_replace(state->passed, g_steal_pointer(&key), link);
    return true;
}

static bool record(session *state, lp_error *err)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, state->passed);
    for (void *key, *value; g_hash_table_iter_next(&iterator, &key, &value);) {
        const lp_link *link = value;
        if (!lp_database_change(state->database, err, "REPLACE INTO links VALUES (?, ?, ?)", "tti",
                                key, g_hash_table_lookup(state->digests, link->target->summary),
                                link->accepted))
            return false;
    }
    return lp_database_run(state->database,
                           "DELETE FROM pages WHERE digest NOT IN (SELECT page FROM links)", err);
}

bool lp_compare_with_history(const lp_word_weights *word_weights, const GPtrArray *links,
                             const lp_link_options *options, lp_error *err)
{
    g_autoptr(sqlite3) database = lp_database_open(options->store, &schema, true, err);
    if (!database || !lp_database_run(database, "BEGIN IMMEDIATE", err))
        return false;
    g_autofree char *here = lp_url_from_path(".");
    g_autoptr(GHashTable) digests = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) passed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session state = {database, word_weights, options->accept_drift, here, digests, changes, passed};
    bool succeeded = true;
    for (unsigned i = 0; succeeded && i < links->len; i++)
        succeeded = compare(&state, links->pdata[i], err);
    return lp_database_finish(database, succeeded && record(&state, err), err);
}
