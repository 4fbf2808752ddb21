#include "heal/run_log.h"

#include "base/limits.h"
#include "base/text.h"
#include "heal/search.h"
#include "heal/waiting.h"
#include "store/packing.h"

static void free_listed(void *data)
{
    lp_listed *listed = data;
    lp_finding_free(listed->finding);
    g_hash_table_unref(listed->uses);
    lp_places_forget(&listed->places);
    g_free(listed);
}

static void free_open_wait(void *data)
{
    lp_open_wait *open = data;
    g_free(open->state);
    g_free(open->screen);
    lp_search_free(open->search);
    g_free(open);
}

static void free_entry(void *data)
{
    lp_locator_log *entry = data;
    g_free(entry->key);
    g_free(entry->context);
    g_free(entry->strategy);
    g_free(entry->value);
    g_ptr_array_unref(entry->recorded);
    g_ptr_array_unref(entry->seen);
    g_hash_table_unref(entry->seen_by);
    g_hash_table_unref(entry->found_by);
    lp_places_forget(&entry->found_at);
    g_ptr_array_unref(entry->listed);
    json_object_put(entry->signs);
    g_hash_table_unref(entry->new_signs);
    g_hash_table_unref(entry->open_waits);
    g_free(entry);
}

static void free_walk(void *data)
{
    lp_walk *walk = data;
    g_free(walk->id);
    g_array_unref(walk->heals);
    lp_trail_free(walk->walked);
    lp_trail_free(walk->recorded);
    g_free(walk);
}

lp_run_log *lp_run_log_new(const char *folder, lp_secrets *secrets, GMutex *lock, lp_error *err)
{
    lp_store *store = lp_store_open(folder, true, err);
    if (!store)
        return NULL;
    lp_run_log *log = g_new0(lp_run_log, 1);
    log->lock = lock;
    log->store = store;
    log->states = lp_state_cache_new(store, secrets);
    log->files = lp_suite_files_new();
    log->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
    log->last_keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    log->last_waits = g_hash_table_new(NULL, NULL);
    log->walks = g_hash_table_new_full(NULL, NULL, NULL, free_walk);
    log->unsaved = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    return log;
}

void lp_run_log_free(lp_run_log *log)
{
    if (!log)
        return;
    g_hash_table_unref(log->entries);
    lp_suite_files_free(log->files);
    g_hash_table_unref(log->last_keys);
    g_hash_table_unref(log->last_waits);
    g_hash_table_unref(log->walks);
    g_hash_table_unref(log->unsaved);
    lp_state_cache_free(log->states);
    lp_store_free(log->store);
    g_free(log);
}

void lp_run_log_let_go(const lp_run_log *log)
{
    lp_state_cache_pin(log->states, 1);
    g_mutex_unlock(log->lock);
}

void lp_run_log_take_back(const lp_run_log *log)
{
    g_mutex_lock(log->lock);
    lp_state_cache_pin(log->states, -1);
}

/* A list has a key of its own: a test that counts none must not heal from one that clicks. */
static char *key_of(const lp_find *find, bool as_list)
{
    g_autofree char *identity =
        g_strjoin("\n", find->context, find->strategy, find->value, as_list ? "list" : "one", NULL);
    return lp_content_id(identity);
}

const lp_locator_log *lp_run_log_twin(const lp_run_log *log, const lp_find *find)
{
    g_autofree char *key = key_of(find, !find->wants_list);
    return g_hash_table_lookup(log->entries, key);
}

lp_walk *lp_run_log_walk(lp_run_log *log, const lp_find *find)
{
    lp_walk *walk = g_hash_table_lookup(log->walks, find->test);
    if (walk)
        return walk;
    g_autofree char *name =
        g_strconcat(find->test ? find->test->name : "", "\n", find->project, NULL);
    walk = g_new0(lp_walk, 1);
    walk->id = lp_content_id(name);
    walk->test = find->test;
    walk->heals = g_array_new(false, false, sizeof(lp_given_heal));
    g_autoptr(GPtrArray) stored = lp_store_trails(log->store, walk->id);
    walk->recorded = lp_trail_new(stored->len ? stored->pdata[0] : NULL);
    walk->walked = lp_trail_new(NULL);
    g_hash_table_insert(log->walks, (void *)find->test, walk);
    return walk;
}

void lp_run_log_start_find(lp_run_log *log, const lp_find *find)
{
    char *key = key_of(find, find->wants_list);
    lp_trail_start_find(lp_run_log_walk(log, find)->walked, key);
    g_hash_table_insert(log->last_keys, (void *)find->test, key);
    g_hash_table_insert(log->last_waits, (void *)find->test, GSIZE_TO_POINTER(find->wait));
}

lp_locator_log *lp_run_log_entry(lp_run_log *log, const lp_find *find, lp_error *err)
{
    g_autofree char *key = key_of(find, find->wants_list);
    lp_locator_log *entry = g_hash_table_lookup(log->entries, key);
    GPtrArray *recorded = entry ? NULL : lp_store_recordings(log->store, key, err);
    if (!recorded)
        return entry;
    /* Format 1 keyed a locator by the site's address too. */
    if (!recorded->len && find->spelled) {
        lp_find whole = *find;
        whole.value = find->spelled;
        g_autofree char *old_key = key_of(&whole, find->wants_list);
        GPtrArray *old = lp_store_recordings(log->store, old_key, NULL);
        if (old)
            g_ptr_array_extend_and_steal(recorded, old);
    }
    entry = g_new(lp_locator_log, 1);
    *entry = (lp_locator_log){
        .key = g_steal_pointer(&key),
        .context = g_strdup(find->context),
        .wants_list = find->wants_list,
        .strategy = g_strdup(find->strategy),
        .value = g_strdup(find->value),
        .recorded = recorded,
        .seen = g_ptr_array_new_with_free_func((GDestroyNotify)lp_recording_free),
        .seen_by = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .found_by = g_hash_table_new(NULL, NULL),
        .found_at = lp_places_new(),
        .listed = g_ptr_array_new_with_free_func(free_listed),
        .new_signs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .open_waits = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_open_wait),
    };
    entry->signs = lp_store_signs(log->store, entry->key);
    g_hash_table_insert(log->entries, entry->key, entry);
    return entry;
}

bool lp_recordings_have_hit(const GPtrArray *recordings, const char *screen)
{
    for (unsigned i = 0; i < recordings->len; i++) {
        const lp_recording *recording = recordings->pdata[i];
        if (recording->selection.nodes->len &&
            (!screen || lp_text_equal(recording->screen, screen)))
            return true;
    }
    return false;
}

char *lp_run_log_screen(lp_run_log *log, lp_locator_log *entry, const lp_selection *selection,
                        unsigned page_flags, lp_setting setting)
{
    g_autofree char *fresh = lp_screen_new(log->states, selection->state, setting);
    const lp_fingerprint *now = lp_state_cache_fingerprint(log->states, selection->state);
    const char *compared = NULL;
    for (unsigned i = entry->seen->len; now && i--;) {
        const lp_recording *seen = entry->seen->pdata[i];
        if (lp_text_equal(seen->selection.state, compared) ||
            !lp_screen_is_on_route(seen->screen, now) || !lp_screen_is_under(seen->screen, setting))
            continue;
        const lp_fingerprint *then =
            lp_state_cache_fingerprint(log->states, compared = seen->selection.state);
        bool status_differs = (seen->flags ^ page_flags) & LP_ERROR_STATUS;
        if (then && lp_fingerprint_likeness(then, now, status_differs) != LP_OTHER_PAGE)
            return g_strdup(seen->screen);
    }
    return g_steal_pointer(&fresh);
}

static bool keep_page(lp_run_log *log, const char *page)
{
    bool kept = !*page || lp_state_cache_keep(log->states, page);
    log->overflowed |= !kept;
    return kept;
}

/* The same sighting if it was noted before. Otherwise NULL, and `*has_room` says whether this one
 * adds enough to those of its screen. */
static lp_recording *find_seen(lp_locator_log *entry, const char *screen,
                               const lp_selection *selection, const lp_test *test, bool *has_room)
{
    bool is_hit = selection->nodes->len;
    g_autoptr(GHashTable) pages = g_hash_table_new(g_str_hash, g_str_equal);
    lp_recording *latest = NULL;
    for (unsigned i = 0; i < entry->seen->len; i++) {
        lp_recording *seen = entry->seen->pdata[i];
        if (!lp_text_equal(seen->screen, screen) || (seen->selection.nodes->len > 0) != is_hit)
            continue;
        if (lp_text_equal(seen->selection.state, selection->state) &&
            seen->selection.scope == selection->scope)
            return seen;
        /* Each test counts apart, since a heal goes by what that test saw. */
        if (!seen->is_recalled &&
            g_hash_table_contains(g_hash_table_lookup(entry->seen_by, seen), test)) {
            g_hash_table_add(pages, seen->selection.state);
            latest = seen;
        }
    }
    size_t most = is_hit ? LP_MAX_HIT_STATES : LP_MAX_MISS_STATES;
    bool is_full =
        g_hash_table_size(pages) >= most && !g_hash_table_contains(pages, selection->state);
    *has_room = !is_full && entry->seen->len < LP_MAX_LOCATOR_RECORDINGS * (is_hit ? 1 : 2);
    return is_full && is_hit ? latest : NULL;
}

static lp_recording *note(lp_run_log *log, lp_locator_log *entry, const lp_recording *sighting,
                          const lp_find *find)
{
    const lp_selection *selection = &sighting->selection;
    if (selection->nodes->len) {
        g_hash_table_add(entry->found_by, (void *)find->test);
        lp_suite_files_note(log->files, find->file, find->line, &entry->found_at);
    }
    bool has_room = false;
    lp_recording *seen = find_seen(entry, sighting->screen, selection, find->test, &has_room);
    /* What is not recorded again is replaced, and its signs would go with it. */
    if (sighting->is_recalled &&
        !(seen && lp_text_equal(seen->selection.state, selection->state))) {
        seen = NULL;
        has_room = true;
    }
    if (!seen && has_room && keep_page(log, selection->state)) {
        seen = g_new0(lp_recording, 1);
        seen->screen = g_strdup(sighting->screen);
        seen->flags = sighting->flags & (LP_ERROR_STATUS | LP_ANIMATED);
        seen->is_recalled = true;
        lp_selection_copy(&seen->selection, selection);
        g_ptr_array_add(entry->seen, seen);
        g_hash_table_insert(entry->seen_by, seen, g_hash_table_new(NULL, NULL));
    }
    if (seen)
        g_hash_table_add(g_hash_table_lookup(entry->seen_by, seen), (void *)find->test);
    return seen;
}

void lp_run_log_recall(lp_run_log *log, lp_locator_log *entry, const lp_recording *recording,
                       const lp_find *find)
{
    lp_recording sighting = *recording;
    sighting.is_recalled = true;
    note(log, entry, &sighting, find);
}

const lp_recording *lp_run_log_note(lp_run_log *log, lp_locator_log *entry, const char *screen,
                                    const lp_selection *selection, unsigned page_flags,
                                    const lp_find *find)
{
    lp_recording sighting = {
        .screen = (char *)screen, .selection = *selection, .flags = page_flags};
    lp_recording *seen = note(log, entry, &sighting, find);
    if (!seen || !lp_text_equal(seen->selection.state, selection->state))
        return seen;
    seen->is_recalled = false;
    if (!g_hash_table_contains(log->unsaved, find->test))
        g_hash_table_insert(log->unsaved, (void *)find->test, g_hash_table_new(NULL, NULL));
    g_hash_table_add(g_hash_table_lookup(log->unsaved, find->test), entry);
    return seen;
}

static lp_listed *find_listed(lp_locator_log *entry, const lp_finding *finding)
{
    for (unsigned i = 0; i < entry->listed->len; i++) {
        lp_listed *listed = entry->listed->pdata[i];
        const lp_finding *other = listed->finding;
        if (other->kind == finding->kind && other->checks_absence == finding->checks_absence &&
            lp_text_equal(other->screen, finding->screen) &&
            lp_text_equal(other->suggestion, finding->suggestion) &&
            (!finding->checks_absence || lp_text_equal(other->element, finding->element)))
            return listed;
    }
    return NULL;
}

lp_listed *lp_run_log_list(lp_run_log *log, lp_locator_log *entry, lp_finding *finding,
                           const lp_find *find)
{
    bool is_refusal = finding->kind == LP_REFUSED;
    lp_run_log_walk(log, find)->has_finding |= !is_refusal;
    if (!is_refusal)
        lp_locator_log_end_wait(entry, find->wait);
    lp_listed *listed = find_listed(entry, finding);
    if (!listed) {
        listed = g_new0(lp_listed, 1);
        listed->uses = g_hash_table_new(NULL, NULL);
        listed->places = lp_places_new();
        g_ptr_array_add(entry->listed, listed);
    }
    /* Of a wait's refusals, the last one says why the wait failed. */
    if (listed->finding && !is_refusal) {
        lp_finding_free(finding);
    } else {
        lp_finding_free(listed->finding);
        listed->finding = finding;
        if (!keep_page(log, finding->before.state))
            *finding->before.state = '\0';
        if (!keep_page(log, finding->after.state))
            *finding->after.state = '\0';
    }
    size_t use = is_refusal ? find->wait : g_hash_table_size(listed->uses);
    g_hash_table_insert(listed->uses, GSIZE_TO_POINTER(use), (void *)find->test);
    lp_suite_files_note(log->files, find->file, find->line, &listed->places);
    return listed;
}

lp_open_wait *lp_run_log_miss(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                              const char *screen, const lp_selection *now)
{
    const lp_fingerprint *page = now ? lp_state_cache_fingerprint(log->states, now->state) : NULL;
    uint32_t shape = page ? lp_fingerprint_shape(page) : 0;
    int64_t time = g_get_monotonic_time();
    lp_open_wait *open = g_hash_table_lookup(entry->open_waits, &find->wait);
    /* Tests that only look, one after another, have no action between them. */
    if (!open || open->test != find->test) {
        open = g_new(lp_open_wait, 1);
        *open = (lp_open_wait){find->wait, find->test, .shape = shape, .since = time,
                               .shape_since = time};
        g_hash_table_replace(entry->open_waits, &open->wait, open);
    } else if (open->is_recalled || !now) {
        open->shape = shape;
        open->shape_since = time;
        open->is_recalled = false;
    } else if (open->shape != shape) {
        open->shape = shape;
        open->shape_since = time;
        open->shape_changed = true;
    }
    lp_text_take(&open->state, g_strdup(now ? now->state : ""));
    lp_text_take(&open->screen, g_strdup(screen ? screen : ""));
    open->scope = now ? now->scope : LP_ROOT;
    return open;
}

static gboolean stands_for(void *name, void *sign, void *seen)
{
    (void)name;
    return ((lp_new_sign *)sign)->seen == seen;
}

void lp_locator_log_retract(lp_locator_log *entry, const char *screen, const lp_test *test)
{
    g_hash_table_remove(entry->found_by, test);
    for (unsigned i = entry->seen->len; i--;) {
        lp_recording *seen = entry->seen->pdata[i];
        GHashTable *tests = g_hash_table_lookup(entry->seen_by, seen);
        if (seen->selection.nodes->len && lp_text_equal(seen->screen, screen) &&
            g_hash_table_remove(tests, test) && !g_hash_table_size(tests)) {
            g_hash_table_remove(entry->seen_by, seen);
            g_hash_table_foreach_remove(entry->new_signs, stands_for, seen);
            g_ptr_array_remove_index(entry->seen, i);
        }
    }
    for (unsigned i = 0; i < entry->listed->len; i++) {
        lp_listed *listed = entry->listed->pdata[i];
        if (listed->finding->kind == LP_DRIFTED && lp_text_equal(listed->finding->screen, screen))
            g_hash_table_remove_all(listed->uses);
    }
}

static gboolean is_of_test(void *use, void *test, void *wanted)
{
    (void)use;
    return test == wanted;
}

void lp_locator_log_clear_obstacles(lp_locator_log *entry, const lp_test *test)
{
    for (unsigned i = 0; i < entry->listed->len; i++) {
        lp_listed *listed = entry->listed->pdata[i];
        if (listed->finding->kind == LP_REFUSED && listed->finding->was_unusable)
            g_hash_table_foreach_remove(listed->uses, is_of_test, (void *)test);
    }
}

const lp_finding *lp_locator_log_heal(const lp_locator_log *entry,
                                      bool (*is_wanted)(const lp_finding *))
{
    for (unsigned i = 0; entry && i < entry->listed->len; i++) {
        const lp_finding *finding = ((lp_listed *)entry->listed->pdata[i])->finding;
        if (finding->kind == LP_HEALED && (!is_wanted || is_wanted(finding)))
            return finding;
    }
    return NULL;
}

bool lp_locator_log_has_refused(const lp_locator_log *entry, uint64_t wait)
{
    for (unsigned i = 0; i < entry->listed->len; i++) {
        const lp_listed *listed = entry->listed->pdata[i];
        if (listed->finding->kind == LP_REFUSED && !listed->finding->checks_absence &&
            g_hash_table_contains(listed->uses, GSIZE_TO_POINTER(wait)))
            return true;
    }
    return false;
}

void lp_locator_log_arrive(lp_locator_log *entry, uint64_t wait)
{
    const lp_open_wait *open = g_hash_table_lookup(entry->open_waits, &wait);
    if (open && lp_waiting_was_long(lp_waiting_ms_since(open->since)))
        entry->flags |= LP_ARRIVED_LATE;
    lp_locator_log_end_wait(entry, wait);
}

void lp_locator_log_end_wait(lp_locator_log *entry, uint64_t wait)
{
    g_hash_table_remove(entry->open_waits, &wait);
    for (unsigned i = 0; i < entry->listed->len; i++) {
        lp_listed *listed = entry->listed->pdata[i];
        if (listed->finding->kind == LP_REFUSED)
            g_hash_table_remove(listed->uses, GSIZE_TO_POINTER(wait));
    }
}
