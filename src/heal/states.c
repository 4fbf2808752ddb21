#include "heal/states.h"

#include "base/limits.h"
#include "base/text.h"
#include "page/snapshot.h"
#include "store/packing.h"

enum { RECENT = 32, MAX_PARSED_NODES = 100000, MAX_LOOSE_STATES = 512 };

typedef struct {
    char *id, *signature;
    GBytes *packed;
    unsigned secrets_version; /* when it was masked */
    bool kept;
    char *saved_id;
    lp_page *page;
    lp_sketch *sketch;
} page_state;

struct lp_states {
    lp_store *store;
    lp_secrets *secrets;
    GHashTable *by_id;        /* id -> page_state */
    GHashTable *by_signature; /* signature -> id */
    GQueue recent;            /* signatures, newest first */
    size_t kept_bytes, parsed_nodes;
    unsigned loose_count;
    lp_error failure;
};

static void free_state(void *data)
{
    page_state *state = data;
    g_free(state->id);
    g_free(state->signature);
    g_bytes_unref(state->packed);
    g_free(state->saved_id);
    lp_page_free(state->page);
    lp_sketch_free(state->sketch);
    g_free(state);
}

lp_states *lp_states_new(lp_store *store, lp_secrets *secrets)
{
    lp_states *states = g_new0(lp_states, 1);
    states->store = store;
    states->secrets = secrets;
    states->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_state);
    states->by_signature = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return states;
}

void lp_states_free(lp_states *states)
{
    if (!states)
        return;
    g_hash_table_unref(states->by_id);
    g_hash_table_unref(states->by_signature);
    g_queue_clear_full(&states->recent, g_free);
    g_free(states);
}

static page_state *insert(lp_states *states, const char *id, GBytes *packed)
{
    page_state *state = g_new0(page_state, 1);
    state->id = g_strdup(id);
    state->signature = g_strdup("");
    state->packed = packed;
    g_hash_table_insert(states->by_id, state->id, state);
    states->loose_count++;
    return state;
}

static page_state *fetch(lp_states *states, const char *id)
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

static void use_signature(lp_states *states, page_state *state, const char *signature)
{
    g_free(state->signature);
    state->signature = g_strdup(signature);
    if (g_queue_find_custom(&states->recent, signature, (GCompareFunc)strcmp))
        return;
    g_queue_push_head(&states->recent, g_strdup(signature));
    if (states->recent.length > RECENT)
        g_free(g_queue_pop_tail(&states->recent));
}

void lp_states_name(lp_states *states, const char *signature, const char *id)
{
    if (*signature && !g_hash_table_contains(states->by_signature, signature))
        g_hash_table_insert(states->by_signature, g_strdup(signature), g_strdup(id));
}

const char *lp_states_add(lp_states *states, const char *signature, const char *snapshot,
                          lp_error *err)
{
    unsigned secrets_version = lp_secrets_version(states->secrets);
    g_autofree char *masked = lp_secrets_mask_snapshot(states->secrets, snapshot);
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
    g_hash_table_insert(states->by_signature, g_strdup(signature), g_strdup(id));
    use_signature(states, state, signature);
    /* The signature hashes the page before masking, so it would let a guess be checked. */
    if (!lp_text_equal(masked, snapshot))
        *state->signature = '\0';
    return state->id;
}

const char *lp_states_by_signature(lp_states *states, const char *signature)
{
    const char *id = g_hash_table_lookup(states->by_signature, signature);
    bool is_loaded = id && g_hash_table_contains(states->by_id, id);
    page_state *state = id ? fetch(states, id) : NULL;
    if (state && !is_loaded)
        use_signature(states, state, signature);
    return state ? state->id : NULL;
}

void lp_states_list_recent(lp_states *states, json_object *signatures)
{
    for (GList *item = states->recent.head; item; item = item->next)
        json_object_array_add(signatures, json_object_new_string(item->data));
}

const lp_page *lp_states_page(lp_states *states, const char *id)
{
    page_state *state = fetch(states, id);
    if (state && !state->page) {
        g_autofree char *text = lp_unpack(state->packed, &states->failure);
        state->page = text ? lp_snapshot_read(text, strlen(text), &states->failure) : NULL;
        states->parsed_nodes += state->page ? (size_t)state->page->count : 0;
    }
    return state ? state->page : NULL;
}

const lp_sketch *lp_states_sketch(lp_states *states, const char *id)
{
    page_state *state = fetch(states, id);
    if (!state || state->sketch)
        return state ? state->sketch : NULL;
    bool was_parsed = state->page;
    const lp_page *page = lp_states_page(states, id);
    state->sketch = page ? lp_sketch_new(page, LP_ROOT) : NULL;
    if (page && !was_parsed && states->parsed_nodes > MAX_PARSED_NODES) {
        states->parsed_nodes -= (size_t)page->count;
        g_clear_pointer(&state->page, lp_page_free);
    }
    return state->sketch;
}

bool lp_states_keep(lp_states *states, const char *id)
{
    page_state *state = fetch(states, id);
    if (state && !state->kept && states->kept_bytes < LP_MAX_RUN_PAGE_BYTES) {
        states->kept_bytes += g_bytes_get_size(state->packed);
        state->kept = true;
    }
    return state && state->kept;
}

const char *lp_states_save(lp_states *states, const char *id, lp_error *err)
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
    if (lp_store_put_page(states->store, saved_id, changed ? "" : state->signature, packed, err))
        state->saved_id = g_steal_pointer(&saved_id);
    return state->saved_id;
}

const lp_error *lp_states_failure(const lp_states *states)
{
    return states->failure.code ? &states->failure : NULL;
}

static gboolean is_forgotten(void *signature, void *id, void *dropped)
{
    (void)signature;
    return g_hash_table_contains(dropped, id);
}

static void drop_loose_states(lp_states *states)
{
    g_autoptr(GHashTable) in_use = g_hash_table_new(g_str_hash, g_str_equal);
    for (GList *item = states->recent.head; item; item = item->next) {
        char *id = g_hash_table_lookup(states->by_signature, item->data);
        g_hash_table_add(in_use, id ? id : "");
    }
    g_autoptr(GHashTable) dropped =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_state);
    GHashTableIter each;
    page_state *state;
    g_hash_table_iter_init(&each, states->by_id);
    while (g_hash_table_iter_next(&each, NULL, (void **)&state)) {
        g_clear_pointer(&state->sketch, lp_sketch_free);
        if (!state->kept && !g_hash_table_contains(in_use, state->id)) {
            g_hash_table_iter_steal(&each);
            g_hash_table_insert(dropped, state->id, state);
        }
    }
    g_hash_table_foreach_remove(states->by_signature, is_forgotten, dropped);
    states->loose_count = 0;
}

static void drop_page(void *id, void *state, void *unused)
{
    (void)id, (void)unused;
    g_clear_pointer(&((page_state *)state)->page, lp_page_free);
}

void lp_states_trim(lp_states *states)
{
    if (states->loose_count > MAX_LOOSE_STATES)
        drop_loose_states(states);
    if (states->parsed_nodes > MAX_PARSED_NODES) {
        g_hash_table_foreach(states->by_id, drop_page, NULL);
        states->parsed_nodes = 0;
    }
}
