#include "recall/state_cache.h"
#include "recall/keys.h"

#include "base/limits.h"
#include "base/text.h"
#include "page/snapshot.h"
#include "store/packing.h"

enum { RECENT = 32, MAX_PARSED_NODES = 100000, MAX_LOOSE_STATES = 512 };

typedef struct {
    char *id, *state_hash;
    GBytes *packed;
    unsigned secrets_version; /* when it was masked */
    bool kept;
    char *saved_id;
    lp_page *page;
    lp_fingerprint *fingerprint;
} page_state;

struct lp_state_cache {
    lp_store *store;
    lp_secrets *secrets;
    GHashTable *by_id;         /* id -> page_state */
    GHashTable *by_state_hash; /* state hash -> id */
    GQueue recent;             /* state hashes, newest first */
    size_t kept_bytes, parsed_nodes;
    unsigned loose_count;
    lp_error failure;
};

static void free_state(void *data)
{
    page_state *state = data;
    g_free(state->id);
    g_free(state->state_hash);
    g_bytes_unref(state->packed);
    g_free(state->saved_id);
    lp_page_free(state->page);
    lp_fingerprint_free(state->fingerprint);
    g_free(state);
}

lp_state_cache *lp_state_cache_new(lp_store *store, lp_secrets *secrets)
{
    lp_state_cache *states = g_new0(lp_state_cache, 1);
    states->store = store;
    states->secrets = secrets;
    states->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_state);
    states->by_state_hash = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return states;
}

void lp_state_cache_free(lp_state_cache *states)
{
    if (!states)
        return;
    g_hash_table_unref(states->by_id);
    g_hash_table_unref(states->by_state_hash);
    g_queue_clear_full(&states->recent, g_free);
    g_free(states);
}

static page_state *insert(lp_state_cache *states, const char *id, GBytes *packed)
{
    page_state *state = g_new0(page_state, 1);
    state->id = g_strdup(id);
    state->state_hash = g_strdup("");
    state->packed = packed;
    g_hash_table_insert(states->by_id, state->id, state);
    states->loose_count++;
    return state;
}

static page_state *fetch(lp_state_cache *states, const char *id)
{
    page_state *state = g_hash_table_lookup(states->by_id, id);
    if (state || states->failure.code == LP_E_IO)
        return state;
    lp_error err;
    GBytes *packed = lp_store_packed_page(states->store, id, &err);
    if (!packed && err.code != LP_E_UNSUPPORTED)
        states->failure = err;
    return packed ? insert(states, id, packed) : NULL;
}

static void use_state_hash(lp_state_cache *states, page_state *state, const char *state_hash)
{
    g_free(state->state_hash);
    state->state_hash = g_strdup(state_hash);
    if (g_queue_find_custom(&states->recent, state_hash, (GCompareFunc)strcmp))
        return;
    g_queue_push_head(&states->recent, g_strdup(state_hash));
    if (states->recent.length > RECENT)
        g_free(g_queue_pop_tail(&states->recent));
}

void lp_state_cache_name(lp_state_cache *states, const char *state_hash, const char *id)
{
    if (*state_hash && !g_hash_table_contains(states->by_state_hash, state_hash))
        g_hash_table_insert(states->by_state_hash, g_strdup(state_hash), g_strdup(id));
}

const char *lp_state_cache_add(lp_state_cache *states, const char *state_hash, const char *snapshot,
                               lp_error *err)
{
    unsigned secrets_version = lp_secrets_version(states->secrets);
    g_autofree char *without_secrets = lp_secrets_mask_snapshot(states->secrets, snapshot);
    g_autofree char *masked = lp_keys_hide_in_snapshot(without_secrets);
    g_autofree char *id = lp_content_id(masked);
    page_state *state = g_hash_table_lookup(states->by_id, id);
    if (!state) {
        lp_page *page = lp_snapshot_read(masked, strlen(masked), err);
        if (!page)
            return NULL;
        state = insert(states, id, lp_pack(masked));
        state->secrets_version = secrets_version;
        state->page = page;
        states->parsed_nodes += (size_t)page->count;
    }
    g_hash_table_insert(states->by_state_hash, g_strdup(state_hash), g_strdup(id));
    use_state_hash(states, state, state_hash);
    /* The state hash is of the page before masking, so it would let a guess be checked. A key is
     * past guessing. */
    if (!lp_text_equal(without_secrets, snapshot))
        *state->state_hash = '\0';
    return state->id;
}

const char *lp_state_cache_by_state_hash(lp_state_cache *states, const char *state_hash)
{
    const char *id = g_hash_table_lookup(states->by_state_hash, state_hash);
    bool is_loaded = id && g_hash_table_contains(states->by_id, id);
    page_state *state = id ? fetch(states, id) : NULL;
    if (state && !is_loaded)
        use_state_hash(states, state, state_hash);
    return state ? state->id : NULL;
}

void lp_state_cache_list_recent(lp_state_cache *states, json_object *state_hashes)
{
    for (GList *item = states->recent.head; item; item = item->next)
        json_object_array_add(state_hashes, json_object_new_string(item->data));
}

const lp_page *lp_state_cache_page(lp_state_cache *states, const char *id)
{
    page_state *state = fetch(states, id);
    if (state && !state->page) {
        g_autofree char *stored = lp_unpack(state->packed, &states->failure);
        /* Pages of format 1 have their keys, and must compare with those that do not. */
        g_autofree char *text = stored ? lp_keys_hide_in_snapshot(stored) : NULL;
        state->page = text ? lp_snapshot_read(text, strlen(text), &states->failure) : NULL;
        states->parsed_nodes += state->page ? (size_t)state->page->count : 0;
    }
    return state ? state->page : NULL;
}

const lp_fingerprint *lp_state_cache_fingerprint(lp_state_cache *states, const char *id)
{
    page_state *state = fetch(states, id);
    if (!state || state->fingerprint)
        return state ? state->fingerprint : NULL;
    bool was_parsed = state->page;
    const lp_page *page = lp_state_cache_page(states, id);
    state->fingerprint = page ? lp_fingerprint_new(page, LP_ROOT) : NULL;
    if (page && !was_parsed && states->parsed_nodes > MAX_PARSED_NODES) {
        states->parsed_nodes -= (size_t)page->count;
        g_clear_pointer(&state->page, lp_page_free);
    }
    return state->fingerprint;
}

bool lp_state_cache_keep(lp_state_cache *states, const char *id)
{
    page_state *state = fetch(states, id);
    if (state && !state->kept && states->kept_bytes < LP_MAX_RUN_PAGE_BYTES) {
        states->kept_bytes += g_bytes_get_size(state->packed);
        state->kept = true;
    }
    return state && state->kept;
}

const char *lp_state_cache_save(lp_state_cache *states, const char *id, lp_error *err)
{
    page_state *state = g_hash_table_lookup(states->by_id, id);
    g_assert(state && state->kept);
    if (state->saved_id)
        return state->saved_id;
    g_autofree char *saved_id = g_strdup(id);
    g_autoptr(GBytes) packed = g_bytes_ref(state->packed);
    g_autofree char *text = state->secrets_version == lp_secrets_version(states->secrets)
                                ? NULL
                                : lp_unpack(packed, NULL);
    g_autofree char *masked = text ? lp_secrets_mask_snapshot(states->secrets, text) : NULL;
    bool changed = masked && !lp_text_equal(masked, text);
    if (changed) {
        g_free(saved_id);
        saved_id = lp_content_id(masked);
        g_bytes_unref(packed);
        packed = lp_pack(masked);
    }
    if (lp_store_put_page(states->store, saved_id, changed ? "" : state->state_hash, packed, err))
        state->saved_id = g_steal_pointer(&saved_id);
    return state->saved_id;
}

const lp_error *lp_state_cache_failure(const lp_state_cache *states)
{
    return states->failure.code ? &states->failure : NULL;
}

static gboolean is_forgotten(void *state_hash, void *id, void *dropped)
{
    (void)state_hash;
    return g_hash_table_contains(dropped, id);
}

static void drop_loose_states(lp_state_cache *states)
{
    g_autoptr(GHashTable) in_use = g_hash_table_new(g_str_hash, g_str_equal);
    for (GList *item = states->recent.head; item; item = item->next) {
        char *id = g_hash_table_lookup(states->by_state_hash, item->data);
        g_hash_table_add(in_use, id ? id : "");
    }
    g_autoptr(GHashTable) dropped =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_state);
    GHashTableIter each;
    page_state *state;
    g_hash_table_iter_init(&each, states->by_id);
    while (g_hash_table_iter_next(&each, NULL, (void **)&state)) {
        g_clear_pointer(&state->fingerprint, lp_fingerprint_free);
        if (!state->kept && !g_hash_table_contains(in_use, state->id)) {
            g_hash_table_iter_steal(&each);
            g_hash_table_insert(dropped, state->id, state);
        }
    }
    g_hash_table_foreach_remove(states->by_state_hash, is_forgotten, dropped);
    states->loose_count = 0;
}

static void drop_page(void *id, void *state, void *unused)
{
    (void)id, (void)unused;
    g_clear_pointer(&((page_state *)state)->page, lp_page_free);
}

void lp_state_cache_trim(lp_state_cache *states)
{
    if (states->loose_count > MAX_LOOSE_STATES)
        drop_loose_states(states);
    if (states->parsed_nodes > MAX_PARSED_NODES) {
        g_hash_table_foreach(states->by_id, drop_page, NULL);
        states->parsed_nodes = 0;
    }
}
