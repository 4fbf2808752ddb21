/* From a miss to a heal, an errand or a refusal. */
#include "base/lock.h"
#include "base/text.h"
#include "heal/absence_checks.h"
#include "heal/loading.h"
#include "heal/run_state.h"
#include "heal/search.h"
#include "heal/signs.h"
#include "heal/waiting.h"
#include "page/describe.h"

struct lp_heal {
    lp_locator_log *entry;
    const lp_find *find;
    lp_finding *finding;
    lp_errand errand;
    bool is_accepted, is_behind_widget;
    lp_heal_signs signs;
    char *animations;
};

static bool was_healed_into(const lp_locator_log *entry, const char *suggestion)
{
    for (unsigned i = 0; i < entry->listed->len; i++) {
        const lp_finding *finding = ((lp_listed *)entry->listed->pdata[i])->finding;
        if (finding->kind == LP_HEALED && lp_text_equal(finding->suggestion, suggestion))
            return true;
    }
    return false;
}

static lp_heal_signs read_signs(lp_run *run, const lp_observation *c, const lp_finding *heal,
                                const lp_open_wait *wait)
{
    /* A heal that was taken in review needs no recording. */
    unsigned recorded = c->nearest.hit ? c->nearest.hit->flags : 0;
    const lp_page *old_page = lp_selection_page(c->states, &heal->before);
    return (lp_heal_signs){
        .is_repeat = lp_search_has_acted(wait->search) ||
                     (heal->kind == LP_HEALED && was_healed_into(c->entry, heal->suggestion)),
        .is_on_trial = heal->is_on_trial,
        .arrived_late = recorded & LP_ARRIVED_LATE,
        .is_loading =
            !lp_search_has_acted(wait->search) &&
            (c->is_loading ||
             (old_page && lp_loading_is_busier(old_page, lp_selection_page(c->states, c->now)))),
        .is_newly_animated = c->page_flags & ~recorded & LP_ANIMATED &&
                             !g_hash_table_contains(run->restless, c->animations),
        .shape_changed = wait->shape_changed,
        .never_rests = g_hash_table_contains(run->restless, heal->screen),
        .missed_ms = (c->time - wait->since) / G_TIME_SPAN_MILLISECOND,
        .steady_ms = (c->time - wait->shape_since) / G_TIME_SPAN_MILLISECOND,
    };
}

/* An element that could not be used is held against the times when it could. */
static GPtrArray *list_usable_hits(const lp_observation *c)
{
    GPtrArray *usable = g_ptr_array_new();
    for (unsigned i = 0; i < c->entry->recorded->len; i++) {
        lp_recording *recording = c->entry->recorded->pdata[i];
        /* A call that needs one element and found several failed then too. */
        unsigned count = recording->selection.nodes->len;
        const lp_page *page = count == 1 || (count && c->find->wants_list)
                                  ? lp_selection_page(c->states, &recording->selection)
                                  : NULL;
        if (page &&
            lp_reach_of(NULL, page, lp_first_node(recording->selection.nodes)) == LP_IN_REACH)
            g_ptr_array_add(usable, recording);
    }
    return usable;
}

static bool is_check_for_absence(const lp_observation *c)
{
    return c->find->expects_nothing ||
           (c->step &&
            (c->step->endings & (LP_ENDED_IN_HIT | LP_ENDED_IN_MISS)) == LP_ENDED_IN_MISS);
}

/* Whether the miss is one that the test had when it was recorded. */
static bool is_usual(const lp_observation *c, const lp_open_wait *wait)
{
    const lp_step *step = c->step;
    const lp_nearest *past = &c->nearest;
    if (is_check_for_absence(c))
        return true;
    if (past->is_expected && (!(step && step->endings & LP_ALSO_MISSED) ||
                              lp_waiting_was_long(lp_waiting_ms_since(wait->since))))
        return false;
    return past->miss_is_nearer && (past->hit || past->miss->flags & LP_TRUSTED);
}

static lp_finding *choose_behind_widget(const lp_observation *c)
{
    const GArray *failed = c->obstacles->failed;
    const lp_page *page = failed->len == 1 ? lp_selection_page(c->states, c->now) : NULL;
    if (!page || !lp_is_behind_widget(c->obstacles, page, lp_first_node(failed)))
        return NULL;
    lp_finding *finding = lp_judge_start_finding(c, LP_HEALED, c->nearest.hit);
    g_array_append_vals(finding->after.nodes, failed->data, 1);
    finding->was_unusable = true;
    finding->confidence = 1;
    lp_text_take(&finding->element, lp_describe(page, lp_first_node(failed)));
    lp_text_take(&finding->reason, g_strdup("the <select> is now hidden behind a widget, so limpet "
                                            "chose in it by script; have the test use the widget"));
    return finding;
}

/* The recorded element is the very one that failed, and nothing is in its way any more. */
static bool is_no_news(const lp_observation *c, const lp_finding *finding)
{
    const GArray *failed = c->obstacles->failed, *found = finding->after.nodes;
    return finding->kind == LP_HEALED && !finding->steps->len && failed->len == 1 &&
           lp_nodes_include(found, lp_first_node(failed));
}

/* What people have decided goes before limpet's own judgement. */
static void apply_decisions(lp_run *run, const lp_observation *c, lp_finding **finding,
                            lp_judgement *judgement)
{
    const lp_locator_log *entry = c->entry;
    const lp_decisions *decisions = run->options->decisions;
    g_autofree char *masked =
        lp_secrets_mask_locator(run->options->secrets, entry->strategy, entry->value);
    lp_failed_find failed = {
        entry->strategy, masked, entry->wants_list,
        lp_decisions_on(decisions, masked) ? lp_selection_page(c->states, c->now) : NULL, c->now};
    if (lp_ruling_heal(decisions, &failed, finding))
        *judgement = (lp_judgement){.element = lp_first_node((*finding)->after.nodes)};
    judgement->is_final |= !run->options->heal;
    if (!*finding || (*finding)->kind != LP_HEALED)
        return;
    lp_text_take(&(*finding)->value, g_strdup(masked));
    bool is_rejected = lp_store_is_rejected(run->log->store, *finding) ||
                       lp_ruling_rejects(decisions, *finding, failed.page);
    if (is_rejected || !run->options->heal)
        lp_finding_refuse(*finding, is_rejected ? "this heal was rejected" : "healing is off");
    judgement->is_final |= is_rejected;
}

/* Either returns a heal, or leaves a refusal or NULL in `*finding`. */
static lp_heal *judge(lp_run *run, lp_locator_log *entry, const lp_observation *c,
                      lp_open_wait *wait, lp_finding **finding)
{
    const lp_recording *hit = c->nearest.hit;
    bool is_judged = wait->is_of_hit || !is_usual(c, wait);
    lp_judgement judgement = {.is_final = true, .element = LP_NO_NODE};
    bool is_behind_widget = (*finding = choose_behind_widget(c));
    if (is_judged && !is_behind_widget && !(c->find->wants_list && c->obstacles->failed->len))
        *finding = hit ? lp_judge_miss(c, &judgement) : lp_judge_other_page(c, entry->recorded);
    bool follows_heal = !is_judged && !*finding && (*finding = lp_absence_follow(c, wait->screen));
    apply_decisions(run, c, finding, &judgement);
    if (!*finding)
        return NULL;
    lp_text_take(&(*finding)->screen, g_strdup(wait->screen));
    (*finding)->should_go = follows_heal || (c->step && c->step->endings & LP_ENDED_IN_MISS);
    if (!wait->search)
        wait->search = lp_search_new();
    lp_errand errand =
        hit && is_judged ? lp_search_next(wait->search, c, &judgement, *finding) : (lp_errand){0};
    if (!errand.kind && !is_behind_widget && is_no_news(c, *finding))
        g_clear_pointer(finding, lp_finding_free);
    if (!*finding || (!errand.kind && (*finding)->kind != LP_HEALED))
        return NULL;
    lp_heal *heal = g_new(lp_heal, 1);
    *heal = (lp_heal){entry,
                      c->find,
                      *finding,
                      errand,
                      hit && hit->flags & LP_ACCEPTED,
                      is_behind_widget,
                      read_signs(run, c, *finding, wait),
                      g_strdup(c->animations)};
    heal->signs.looks_changed = errand.kind ? errand.is_guess : judgement.looks_changed;
    heal->signs.is_repeat |= errand.kind == LP_LOOK_IN_FRAMES || follows_heal;
    *finding = NULL;
    return heal;
}

char *lp_observed_screen(lp_run *run, lp_locator_log *entry, const lp_observation *c)
{
    /* A hit takes over from a recording that has no setting. */
    bool is_own = c->nearest.screen &&
                  (!c->now->nodes->len || lp_screen_is_under(c->nearest.screen, c->setting));
    return is_own ? g_strdup(c->nearest.screen)
                  : lp_run_log_screen(run->log, entry, c->now, c->page_flags, c->setting);
}

lp_heal *lp_miss_observe(lp_run *run, lp_locator_log *entry, lp_observation *c, json_object *reach)
{
    const lp_page *page = reach ? lp_selection_page(c->states, c->now) : NULL;
    g_autoptr(lp_obstacles) obstacles = lp_obstacles_read(page ? reach : NULL, page);
    c->obstacles = obstacles;
    c->dismiss = run->options->dismiss;
    bool was_hit = obstacles->failed->len;
    lp_walk *walk = lp_run_log_walk(run->log, c->find);
    c->step = lp_trail_step_like(walk->recorded, lp_trail_note_miss(walk->walked, entry->key));
    const lp_open_wait *earlier = g_hash_table_lookup(entry->open_waits, &c->find->wait);
    bool is_searching =
        earlier && earlier->test == c->find->test && lp_search_resume(earlier->search, c);
    g_autoptr(GPtrArray) recorded =
        was_hit ? list_usable_hits(c) : g_ptr_array_ref(entry->recorded);
    const char *came_from = lp_step_last_state(lp_trail_last_action(walk->walked));
    if (!is_searching)
        c->nearest = lp_nearest_recordings(c->states, recorded,
                                           &(lp_whereabouts){c->find->value, c->now, c->page_flags,
                                                             c->setting, c->step, came_from});
    const lp_nearest *past = &c->nearest;
    if (lp_state_cache_failure(c->states) || (was_hit && !past->hit))
        return NULL;
    g_autofree char *screen = lp_observed_screen(run, entry, c);
    lp_open_wait *wait = lp_run_log_miss(run->log, entry, c->find, screen, c->now);
    wait->setting = (lp_setting){g_intern_string(c->setting.project), c->setting.width};
    wait->is_of_hit = was_hit || is_searching;
    if (was_hit)
        lp_locator_log_retract(entry, screen, c->find->test);
    lp_finding *finding = NULL;
    lp_heal *heal = judge(run, entry, c, wait, &finding);
    if (heal)
        return heal;
    if (!wait->is_of_hit && !c->find->expects_nothing)
        lp_signs_learn(run->log, entry, c->find,
                       lp_run_log_note(run->log, entry, screen, c->now, c->page_flags, c->find));
    lp_finding *check =
        !finding && !wait->is_of_hit && is_check_for_absence(c) ? lp_absence_explain(c) : NULL;
    if (check) {
        lp_text_take(&check->screen, g_steal_pointer(&screen));
        lp_run_log_list(run->log, entry, check, c->find);
    }
    if (!finding)
        return NULL;
    bool ever_hit = lp_recordings_have_hit(entry->recorded, NULL);
    lp_listed *listed = lp_run_log_list(run->log, entry, finding, c->find);
    listed->page_differs = ever_hit && !past->hit;
    listed->unrecorded = !ever_hit || (past->hit && lp_judge_hit_was_unwanted(c));
    return NULL;
}

const lp_heal_signs *lp_heal_get_signs(const lp_heal *heal)
{
    return &heal->signs;
}

bool lp_heal_is_behind_widget(const lp_heal *heal)
{
    return heal->is_behind_widget;
}

void lp_run_note_restless(lp_run *run, const lp_heal *heal)
{
    LP_HOLD(&run->lock);
    g_hash_table_add(run->restless, g_strdup(heal->finding->screen));
    if (heal->signs.is_newly_animated)
        g_hash_table_add(run->restless, g_strdup(heal->animations));
}

json_object *lp_heal_request(const lp_heal *heal, size_t *count)
{
    const GArray *nodes = heal->finding->after.nodes;
    *count = heal->errand.kind ? 0 : nodes->len;
    if (heal->errand.kind)
        return lp_errand_request(&heal->errand);
    json_object *request = json_object_new_object(), *pick = json_object_new_array();
    for (unsigned i = 0; i < nodes->len; i++)
        json_object_array_add(pick, json_object_new_int(g_array_index(nodes, lp_node, i)));
    json_object_object_add(request, "pick", pick);
    return request;
}

int lp_heal_count_frames(const lp_heal *heal)
{
    int count = 0;
    for (unsigned i = 0; i < heal->finding->steps->len; i++)
        count += ((lp_lead *)heal->finding->steps->pdata[i])->kind == LP_STEP_FRAME;
    return count;
}

static void deliver(lp_run *run, lp_heal *heal)
{
    lp_locator_log_end_wait(heal->entry, heal->find->wait);
    lp_walk *walk = lp_run_log_walk(run->log, heal->find);
    lp_step *step = lp_trail_note_hit(walk->walked, heal->entry->key, heal->finding->after.state,
                                      heal->finding->screen);
    if (heal->is_accepted)
        return;
    lp_listed *listed =
        lp_run_log_list(run->log, heal->entry, g_steal_pointer(&heal->finding), heal->find);
    if (step)
        step->heal = listed->finding;
    lp_given_heal given = {heal->entry, listed->finding};
    g_array_append_val(walk->heals, given);
}

void lp_run_conclude(lp_run *run, lp_heal *heal, bool delivered)
{
    LP_HOLD(&run->lock);
    lp_open_wait *wait = g_hash_table_lookup(heal->entry->open_waits, &heal->find->wait);
    if (delivered && !heal->errand.kind)
        deliver(run, heal);
    else if (delivered && wait && wait->search)
        lp_search_note(wait->search, &heal->errand);
    lp_errand_clear(&heal->errand);
    lp_finding_free(heal->finding);
    g_free(heal->animations);
    g_free(heal);
}
