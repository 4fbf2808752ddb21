#include "recall/state_cache.h"

#include "base/limits.h"
#include "base/text.h"
#include "page/keys.h"
#include "page/snapshot.h"
#include "store/packing.h"

enum { RECENT = 32, MAX_PARSED_NODES = 100000, MAX_LOOSE_STATES = 512 };

struct lp_fresh_state {
    char *id, *state_hash;
    GBytes *packed;
    unsigned secrets_version; /* when it was masked */
    bool kept, has_secret;
    bool is_fresh;  /* this run has seen it, and has not only read it from the store */
    char *saved_id; /* and its page, as masked for the store */
    GBytes *saved;
    lp_page *page;
    lp_fingerprint *fingerprint;
};

typedef lp_fresh_state page_state;

struct lp_state_cache {
    lp_store *store;
    lp_secrets *secrets;
    GHashTable *by_id;         /* id -> page_state */
    GHashTable *by_state_hash; /* state hash -> id */
    GQueue recent;             /* state hashes, newest first */
    size_t kept_bytes, parsed_nodes;
    unsigned loose_count;
    int pins;
    lp_error failure;
};

static void free_state(void *data)
{
    page_state *state = data;
    g_free(state->id);
    g_free(state->state_hash);
    g_bytes_unref(state->packed);
    g_free(state->saved_id);
    g_bytes_unref(state->saved);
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

lp_fresh_state *lp_fresh_state_read(lp_secrets *secrets, const char *snapshot, lp_error *err)
{
    unsigned secrets_version = lp_secrets_version(secrets);
    g_autofree char *without_secrets = lp_secrets_mask_snapshot(secrets, snapshot);
    g_autofree char *masked = lp_keys_hide_in_snapshot(without_secrets);
    lp_page *page = lp_snapshot_read(masked, strlen(masked), err);
    if (!page)
        return NULL;
    page_state *state = g_new(page_state, 1);
    *state = (page_state){.id = lp_content_id(masked),
                          .packed = lp_pack(masked),
                          .secrets_version = secrets_version,
                          .has_secret = !lp_text_equal(without_secrets, snapshot),
                          .page = page,
                          .fingerprint = lp_fingerprint_new(page, LP_ROOT)};
    return state;
}

const char *lp_state_cache_add(lp_state_cache *states, const char *state_hash,
                               lp_fresh_state *fresh)
{
    page_state *state = g_hash_table_lookup(states->by_id, fresh->id);
    if (state) {
        state->has_secret |= fresh->has_secret;
        free_state(fresh);
    } else {
        state = fresh;
        g_hash_table_insert(states->by_id, state->id, state);
        states->loose_count++;
        states->parsed_nodes += (size_t)state->page->count;
    }
    state->is_fresh = true;
    g_hash_table_insert(states->by_state_hash, g_strdup(state_hash), g_strdup(state->id));
    use_state_hash(states, state, state_hash);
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
        g_autofree char *text = lp_unpack(state->packed, &states->failure);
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

static void mask_again(lp_state_cache *states, page_state *state)
{
    unsigned version = lp_secrets_version(states->secrets);
    if (!state->saved) {
        state->saved = g_bytes_ref(state->packed);
        state->saved_id = g_strdup(state->id);
    }
    g_autofree char *text = !state->is_fresh || state->secrets_version == version
                                ? NULL
                                : lp_unpack(state->saved, NULL);
    g_autofree char *masked = text ? lp_secrets_mask_snapshot(states->secrets, text) : NULL;
    state->secrets_version = version;
    if (!masked || lp_text_equal(masked, text))
        return;
    state->has_secret = true;
    lp_text_take(&state->saved_id, lp_content_id(masked));
    g_bytes_unref(state->saved);
    state->saved = lp_pack(masked);
}

const char *lp_state_cache_save(lp_state_cache *states, const char *id, lp_batch *batch)
{
    page_state *state = g_hash_table_lookup(states->by_id, id);
    g_assert(state && state->kept);
    mask_again(states, state);
    /* The state hash is of the page before masking, so it would let a guess be checked. A key is
     * past guessing. */
    if (batch)
        lp_batch_add_page(batch, state->saved_id, state->has_secret ? "" : state->state_hash,
                          state->saved);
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

void lp_state_cache_pin(lp_state_cache *states, int change)
{
    states->pins += change;
}

void lp_state_cache_trim(lp_state_cache *states)
{
    if (states->pins)
        return;
    if (states->loose_count > MAX_LOOSE_STATES)
        drop_loose_states(states);
    if (states->parsed_nodes > MAX_PARSED_NODES) {
        g_hash_table_foreach(states->by_id, drop_page, NULL);
        states->parsed_nodes = 0;
    }
}
