#include "heal/run.h"

#include "base/limits.h"
#include "base/lock.h"
#include "base/text.h"
#include "heal/absence_checks.h"
#include "heal/commit.h"
#include "heal/drift.h"
#include "heal/fragile_locators.h"
#include "heal/ignore.h"
#include "heal/judge.h"
#include "heal/known_states.h"
#include "heal/outcome.h"
#include "heal/run_state.h"
#include "heal/search.h"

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
    run->log = lp_run_log_new(options->store, options->secrets, &err);
    if (!run->log)
        give_up_on_store(run, &err);
    return run;
}

void lp_run_free(lp_run *run)
{
    if (!run)
        return;
    lp_run_log_free(run->log);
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
    if (run->log)
        lp_trail_note_navigation(lp_run_log_walk(run->log, last)->walked);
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

/* Those for which limpet has no page, and none of the finds needs one. */
static void list_checked_states(lp_run *run, const lp_find *const *finds, size_t count,
                                GHashTable *known)
{
    g_autofree lp_locator_log **entries = g_new(lp_locator_log *, count);
    for (size_t i = 0; i < count; i++)
        if (!(entries[i] = entry_of(run, finds[i])))
            return;
    g_autoptr(GList) state_hashes =
        count ? g_hash_table_get_keys((*entries)->checked_before) : NULL;
    for (GList *item = state_hashes; item; item = item->next) {
        size_t agreed = 0;
        while (agreed < count && lp_known_state_was_checked(entries[agreed], item->data))
            agreed++;
        if (agreed == count && g_hash_table_size(known) < MAX_KNOWN_STATES)
            g_hash_table_add(known, item->data);
    }
}

static void add_string(void *text, void *unused, void *array)
{
    (void)unused;
    json_object_array_add(array, json_object_new_string(text));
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
    if (!missed)
        list_checked_states(run, finds, count, recorded);
    json_object *known = json_object_new_array(), *masks = json_object_new_array();
    g_hash_table_foreach(recorded, add_string, known);
    if (!may_heal && !run->store_failed)
        lp_state_cache_list_recent(run->log->states, known);
    for (const char *const *mask = run->options->masks; mask && *mask; mask++)
        add_string((void *)*mask, NULL, masks);
    json_object *request = json_object_new_object(), *dismiss = json_object_new_array();
    for (const char *const *control = run->options->dismiss; control && *control; control++)
        add_string((void *)*control, NULL, dismiss);
    const lp_locator_log *last = count ? entry_of(run, finds[count - 1]) : NULL;
    const lp_open_wait *wait =
        last ? g_hash_table_lookup(last->open_waits, &finds[count - 1]->wait) : NULL;
    const lp_search *search = wait && wait->test == finds[count - 1]->test ? wait->search : NULL;
    if (missed || lp_search_has_acted(search))
        lp_search_prepare(search, request);
    json_object_object_add(request, "dismiss", dismiss);
    json_object_object_add(request, "known", known);
    json_object_object_add(request, "masks", masks);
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
    if (!lp_run_log_note(run->log, entry, screen, c->now, c->page_flags, c->find))
        lp_known_state_remember(entry, c->state_hash, screen);
}

static void observe_checked_state(lp_run *run, lp_locator_log *entry, const char *state_hash,
                                  const lp_find *find)
{
    lp_trail_note_hit(lp_run_log_walk(run->log, find)->walked, entry->key, NULL, NULL);
    lp_run_log_note_found(run->log, entry, find);
    lp_known_state_note(entry, state_hash, find);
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
    if (!entry || !lp_json_length(numbers))
        return NULL;
    if (lp_json_length(numbers) > 1 && lp_known_state_was_checked(entry, state_hash)) {
        observe_checked_state(run, entry, state_hash, find);
        return NULL;
    }
    if (!page)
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

bool lp_run_may_recognise(lp_run *run, const lp_find *const *finds, size_t count)
{
    LP_HOLD(&run->lock);
    for (size_t i = 0; i < count; i++) {
        const lp_locator_log *entry = *finds[i]->context ? NULL : entry_of(run, finds[i]);
        if (!entry || !lp_recordings_have_hit(entry->recorded, NULL))
            return false;
    }
    return count;
}

bool lp_run_recognise(lp_run *run, const lp_find *const *finds, size_t count, json_object *head)
{
    keep_secrets(run, head);
    lp_run_glimpse(run, *finds, head);
    const char *state_hash = lp_json_string(head, "stateHash");
    LP_HOLD(&run->lock);
    for (size_t i = 0; i < count; i++) {
        const lp_locator_log *entry = state_hash && *state_hash ? entry_of(run, finds[i]) : NULL;
        if (!entry || !(lp_known_state_was_checked(entry, state_hash) ||
                        lp_known_state_recording(entry, state_hash)))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        lp_locator_log *entry = entry_of(run, finds[i]);
        const lp_recording *recording = lp_known_state_recording(entry, state_hash);
        if (recording) {
            lp_locator_log_arrive(entry, finds[i]->wait);
            lp_trail_note_hit(lp_run_log_walk(run->log, finds[i])->walked, entry->key,
                              recording->selection.state, recording->screen);
            lp_run_log_note(run->log, entry, recording->screen, &recording->selection,
                            recording->flags & (LP_ERROR_STATUS | LP_ANIMATED), finds[i]);
        } else {
            observe_checked_state(run, entry, state_hash, finds[i]);
        }
    }
    return true;
}

lp_heal *lp_run_observe(lp_run *run, const lp_find *const *finds, size_t count, json_object *head,
                        const char *snapshot)
{
    keep_secrets(run, head);
    const char *state_hash = lp_json_string(head, "stateHash");
    LP_HOLD(&run->lock);
    if (!count || !state_hash || run->store_failed)
        return NULL;
    lp_state_cache *states = run->log->states;
    lp_state_cache_trim(states);
    lp_trail_note_look(lp_run_log_walk(run->log, *finds)->walked, head);
    run->snapshots += snapshot != NULL;
    lp_error err;
    const char *page = snapshot ? lp_state_cache_add(states, state_hash, snapshot, &err)
                                : lp_state_cache_by_state_hash(states, state_hash);
    if (!page && snapshot)
        warn(run, err.message);
    lp_heal *heal = NULL;
    for (size_t i = 0; i < count && !heal; i++)
        heal = observe(run, finds[i], head, page, lp_json_item(lp_json_member(head, "finds"), i));
    return heal;
}

static int count_new_locators(const lp_run_log *log)
{
    g_autoptr(GList) entries = g_hash_table_get_values(log->entries);
    int count = 0;
    for (GList *item = entries; item; item = item->next) {
        const lp_locator_log *entry = item->data;
        count += entry->seen->len && !entry->recorded->len;
    }
    return count;
}

lp_run_summary *lp_run_finish(lp_run *run, lp_result result, int64_t since)
{
    LP_HOLD(&run->lock);
    if (run->log)
        lp_outcomes_settle(run->log, result);
    lp_commit commit = {run->log, run->options, result};
    g_autoptr(GPtrArray) findings = run->log ? lp_commit_findings(&commit) : g_ptr_array_new();
    lp_run_summary *summary = g_new0(lp_run_summary, 1);
    lp_error err;
    if (run->log && !run->store_failed && run->finds) {
        summary->saved = lp_commit_save(&commit, findings, since, &err);
        if (!summary->saved)
            run->options->say("%s; this run was not recorded", err.message);
        else if (run->log->overflowed)
            run->options->say("this run saw more than the limit of %zu MiB of pages; the later "
                              "ones were not recorded",
                              LP_MAX_RUN_PAGE_BYTES / LP_MIB);
    }
    summary->findings = lp_findings_group(findings);
    summary->fragile = lp_fragile_locators(run->log, run->options->secrets);
    summary->finds = run->finds;
    summary->had_trouble = g_hash_table_size(run->warnings);
    summary->snapshots = run->snapshots;
    summary->new_locators = summary->saved ? count_new_locators(run->log) : 0;
    return summary;
}

void lp_run_summary_free(lp_run_summary *summary)
{
    if (!summary)
        return;
    g_ptr_array_unref(summary->findings);
    g_ptr_array_unref(summary->fragile);
    g_free(summary);
}
