#include "heal/run.h"

#include "base/lock.h"
#include "base/text.h"
#include "heal/absence_checks.h"
#include "heal/drift.h"
#include "heal/ignore.h"
#include "heal/judge.h"
#include "heal/run_state.h"
#include "heal/search.h"
#include "heal/signs.h"

enum { MAX_KNOWN_STATES = 256, FIRST_ERROR_STATUS = 400 };

static void warn(lp_run *run, const char *message)
{
    if (g_hash_table_add(run->warnings, g_strdup(message)))
        run->options->say("%s", message);
}

void lp_run_warn(lp_run *run, const char *message)
{
    LP_HOLD(&run->lock);
    warn(run, message);
}

/* Asking a locked store again would stall every find. */
static void give_up_on_store(lp_run *run, const lp_error *err)
{
    if (!run->store_failed)
        run->options->say("%s; the suite runs without healing or recording", err->message);
    run->store_failed = true;
}

lp_run *lp_run_new(const lp_run_options *options)
{
    lp_run *run = g_new0(lp_run, 1);
    run->options = options;
    run->warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    run->restless = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    lp_error err;
    run->log = lp_run_log_new(options->store, options->secrets, &run->lock, &err);
    if (!run->log)
        give_up_on_store(run, &err);
    return run;
}

void lp_run_free(lp_run *run)
{
    if (!run)
        return;
    lp_run_log_free(run->log);
    lp_store_free(run->drafting);
    g_hash_table_unref(run->warnings);
    g_hash_table_unref(run->restless);
    g_free(run);
}

void lp_run_put_record(lp_run *run, const lp_run_record *record)
{
    LP_HOLD(&run->lock);
    if (!run->store_failed)
        lp_store_put_run(run->log->store, record, NULL);
}

const lp_run_options *lp_run_get_options(const lp_run *run)
{
    return run->options;
}

static lp_locator_log *entry_of(lp_run *run, const lp_find *find)
{
    lp_error err;
    lp_locator_log *entry = run->store_failed ? NULL : lp_run_log_entry(run->log, find, &err);
    if (!entry && !run->store_failed)
        give_up_on_store(run, &err);
    return entry;
}

bool lp_run_watches(lp_run *run, const lp_find *find)
{
    LP_HOLD(&run->lock);
    run->finds++;
    if (run->log)
        lp_run_log_start_find(run->log, find);
    return !run->store_failed && !lp_is_ignored(run->options->ignore, find->value);
}

void lp_run_used(lp_run *run, const lp_find *find, lp_recording_flag use)
{
    LP_HOLD(&run->lock);
    lp_locator_log *entry = entry_of(run, find);
    if (entry)
        entry->flags |= use;
}

bool lp_run_note_absence(lp_run *run, const lp_find *find)
{
    LP_HOLD(&run->lock);
    lp_locator_log *entry =
        lp_is_ignored(run->options->ignore, find->value) ? NULL : entry_of(run, find);
    bool must_look = entry && lp_absence_follows_heal(run->log, find);
    if (entry && !must_look)
        lp_run_log_miss(run->log, entry, find, NULL, NULL);
    return must_look;
}

void lp_run_acted(lp_run *run, const lp_find *find, bool succeeded)
{
    LP_HOLD(&run->lock);
    lp_locator_log *entry = entry_of(run, find);
    if (!entry)
        return;
    lp_trail *trail = lp_run_log_walk(run->log, find)->walked;
    if (succeeded) {
        entry->flags |= LP_ACTED_ON;
        lp_locator_log_clear_obstacles(entry, find->test);
    }
    lp_trail_note_action(trail, entry->key, succeeded);
}

void lp_run_navigated(lp_run *run, const lp_find *last)
{
    LP_HOLD(&run->lock);
    if (!run->log)
        return;
    lp_walk *walk = lp_run_log_walk(run->log, last);
    lp_trail_note_navigation(walk->walked);
    walk->was_surprised = false;
}

bool lp_run_awaits_effects(lp_run *run, const lp_find *last)
{
    LP_HOLD(&run->lock);
    const lp_walk *walk = run->store_failed ? NULL : lp_run_log_walk(run->log, last);
    const lp_step *action = walk ? lp_trail_last_action(walk->walked) : NULL;
    return action && (action->heal || !lp_trail_step_like(walk->recorded, action));
}

void lp_run_glimpse(lp_run *run, const lp_find *last, json_object *head)
{
    LP_HOLD(&run->lock);
    if (run->log)
        lp_trail_note_look(lp_run_log_walk(run->log, last)->walked, head);
}

bool lp_run_has_healed(lp_run *run, const lp_find *find)
{
    LP_HOLD(&run->lock);
    return lp_locator_log_heal(entry_of(run, find), NULL);
}

bool lp_run_could_heal(lp_run *run, const lp_find *find)
{
    LP_HOLD(&run->lock);
    const lp_locator_log *entry =
        lp_is_ignored(run->options->ignore, find->value) ? NULL : entry_of(run, find);
    return entry && lp_recordings_have_hit(entry->recorded, NULL);
}

static void list_recorded_states(lp_run *run, const lp_locator_log *entry, bool only_misses,
                                 GHashTable *known)
{
    for (unsigned i = 0; entry && i < entry->recorded->len; i++) {
        const lp_recording *recording = entry->recorded->pdata[i];
        if (!*recording->state_hash || (only_misses && recording->selection.nodes->len) ||
            g_hash_table_size(known) >= MAX_KNOWN_STATES)
            continue;
        lp_state_cache_name(run->log->states, recording->state_hash, recording->selection.state);
        g_hash_table_add(known, recording->state_hash);
    }
}

static void add_string(void *text, void *unused, void *array)
{
    (void)unused;
    json_object_array_add(array, json_object_new_string(text));
}

static json_object *list_strings(const char *const *strings)
{
    json_object *array = json_object_new_array();
    for (; strings && *strings; strings++)
        add_string((void *)*strings, NULL, array);
    return array;
}

json_object *lp_run_prepare_probe(const lp_run *run)
{
    json_object *request = json_object_new_object();
    json_object_object_add(request, "masks", list_strings(run->options->masks));
    return request;
}

json_object *lp_run_prepare(lp_run *run, const lp_find *const *finds, size_t count, bool missed)
{
    LP_HOLD(&run->lock);
    const lp_locator_log *lost = missed ? entry_of(run, finds[count - 1]) : NULL;
    /* A heal needs a fresh snapshot, since a state hash does not see a change of style. */
    bool may_heal = lost && (lp_recordings_have_hit(lost->recorded, NULL) ||
                             lp_ruling_may_heal(run->options->decisions, lost->value) ||
                             lp_absence_follows_heal(run->log, finds[count - 1]));
    g_autoptr(GHashTable) recorded = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = may_heal ? count - 1 : 0; i < count; i++)
        list_recorded_states(run, entry_of(run, finds[i]), may_heal, recorded);
    json_object *known = json_object_new_array();
    g_hash_table_foreach(recorded, add_string, known);
    if (!may_heal && !run->store_failed)
        lp_state_cache_list_recent(run->log->states, known);
    json_object *request = lp_run_prepare_probe(run);
    const lp_locator_log *last = count ? entry_of(run, finds[count - 1]) : NULL;
    const lp_open_wait *wait =
        last ? g_hash_table_lookup(last->open_waits, &finds[count - 1]->wait) : NULL;
    const lp_search *search = wait && wait->test == finds[count - 1]->test ? wait->search : NULL;
    if (missed || lp_search_has_acted(search))
        lp_search_prepare(search, request);
    json_object_object_add(request, "dismiss", list_strings(run->options->dismiss));
    json_object_object_add(request, "known", known);
    json_object_object_add(request, "keep", json_object_new_boolean(may_heal));
    return request;
}

static bool is_past_hits(const lp_finding *heal)
{
    return heal->was_unusable || heal->steps->len;
}

static void observe_hit(lp_run *run, lp_locator_log *entry, lp_observation *c)
{
    lp_trail *trail = lp_run_log_walk(run->log, c->find)->walked;
    lp_trail_note_hit(trail, entry->key, NULL, NULL);
    /* It finds what cannot be used, or what limpet has just brought into view. */
    if (lp_locator_log_heal(entry, is_past_hits)) {
        lp_locator_log_end_wait(entry, c->find->wait);
        return;
    }
    c->nearest = lp_nearest_recordings(
        c->states, entry->recorded,
        &(lp_whereabouts){c->find->value, c->now, c->page_flags, .setting = c->setting});
    g_autofree char *screen = lp_observed_screen(run, entry, c);
    if (lp_state_cache_failure(c->states))
        return;
    lp_finding *drift = lp_judge_hit(c, entry->recorded);
    if (drift) {
        lp_run_log_list(run->log, entry, drift, c->find);
        return;
    }
    lp_locator_log_arrive(entry, c->find->wait);
    lp_trail_note_hit(trail, entry->key, c->now->state, screen);
    lp_signs_learn(run->log, entry, c->find,
                   lp_run_log_note(run->log, entry, screen, c->now, c->page_flags, c->find));
}

static unsigned read_page_flags(json_object *head)
{
    bool is_error = json_object_get_int(lp_json_member(head, "status")) >= FIRST_ERROR_STATUS;
    bool is_animated = json_object_get_string_len(lp_json_member(head, "animated"));
    return (is_error ? LP_ERROR_STATUS : 0U) | (is_animated ? LP_ANIMATED : 0U);
}

static lp_heal *observe(lp_run *run, const lp_find *find, json_object *head, const char *page,
                        json_object *numbers)
{
    const char *state_hash = lp_json_string(head, "stateHash");
    lp_locator_log *entry = entry_of(run, find);
    if (!entry || !lp_json_length(numbers) || !page)
        return NULL;
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(lp_node));
    for (size_t i = 1; i < lp_json_length(numbers); i++) {
        lp_node node = json_object_get_int(lp_json_item(numbers, i));
        g_array_append_val(nodes, node);
    }
    lp_selection now = {(char *)page, json_object_get_int(lp_json_item(numbers, 0)), nodes};
    lp_state_cache *states = run->log->states;
    lp_observation c = {
        .states = states,
        .matcher = nodes->len ? run->options->drift_matcher : run->options->matcher,
        .find = find,
        .now = &now,
        .log = run->log,
        .entry = entry,
        .state_hash = state_hash,
        .setting = {find->project, json_object_get_int(lp_json_member(head, "width"))},
        .page_flags = read_page_flags(head),
        .animations = lp_json_string(head, "animated"),
        .is_loading = json_object_get_boolean(lp_json_member(head, "loading")),
        .time = g_get_monotonic_time()};
    lp_heal *heal =
        nodes->len ? NULL : lp_miss_observe(run, entry, &c, lp_json_member(head, "reach"));
    if (nodes->len)
        observe_hit(run, entry, &c);
    if (lp_state_cache_failure(states))
        give_up_on_store(run, lp_state_cache_failure(states));
    return heal;
}

static void keep_secrets(lp_run *run, json_object *head)
{
    json_object *secrets = lp_json_member(head, "secrets");
    for (size_t i = 0; i < lp_json_length(secrets); i++)
        lp_secrets_add(run->options->secrets, lp_json_as_string(lp_json_item(secrets, i)));
}

bool lp_run_wants_sign(lp_run *run, const lp_find *find)
{
    LP_HOLD(&run->lock);
    const lp_locator_log *entry = entry_of(run, find);
    return entry && !lp_run_log_walk(run->log, find)->heals->len &&
           !lp_locator_log_heal(entry, NULL);
}

void lp_run_note_probe(lp_run *run, lp_find *const *finds, size_t count, json_object *head)
{
    keep_secrets(run, head);
    json_object *signs = lp_json_member(head, "signs");
    for (size_t i = 0; i < count; i++)
        lp_text_take(&finds[i]->sign, g_strdup(lp_json_as_string(lp_json_item(signs, i))));
    if (count)
        lp_run_glimpse(run, *finds, head);
}

bool lp_run_recall(lp_run *run, const lp_find *find, lp_client_waiting client)
{
    LP_HOLD(&run->lock);
    lp_locator_log *entry = entry_of(run, find);
    bool is_miss = find->sign && *find->sign == LP_SIGN_OF_MISS;
    return entry && !(is_miss && lp_ruling_may_heal(run->options->decisions, entry->value)) &&
           lp_signs_recall(run->log, entry, find, client);
}

json_object *lp_run_offer_signs(lp_run *run, const lp_find *find)
{
    LP_HOLD(&run->lock);
    lp_locator_log *entry = entry_of(run, find);
    return entry ? lp_signs_offer(run->log, entry, find) : NULL;
}

void lp_run_recall_offered(lp_run *run, const lp_find *find, json_object *signs)
{
    LP_HOLD(&run->lock);
    lp_locator_log *entry = entry_of(run, find);
    if (entry)
        lp_signs_recall_offered(run->log, entry, find, signs);
}

lp_heal *lp_run_observe(lp_run *run, const lp_find *const *finds, size_t count, json_object *head,
                        const char *snapshot)
{
    keep_secrets(run, head);
    const char *state_hash = lp_json_string(head, "stateHash");
    if (!count || !state_hash || !run->log)
        return NULL;
    lp_error err;
    lp_fresh_state *fresh =
        snapshot ? lp_fresh_state_read(run->options->secrets, snapshot, &err) : NULL;
    LP_HOLD(&run->lock);
    lp_state_cache *states = run->log->states;
    lp_state_cache_trim(states);
    lp_trail_note_look(lp_run_log_walk(run->log, *finds)->walked, head);
    run->snapshots += snapshot != NULL;
    const char *page = fresh      ? lp_state_cache_add(states, state_hash, fresh)
                       : snapshot ? NULL
                                  : lp_state_cache_by_state_hash(states, state_hash);
    if (!page && snapshot)
        warn(run, err.message);
    lp_heal *heal = NULL;
    for (size_t i = 0; i < count && !heal; i++)
        heal = observe(run, finds[i], head, page, lp_json_item(lp_json_member(head, "finds"), i));
    return heal;
}
