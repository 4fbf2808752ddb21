#include "heal/absence_checks.h"

#include "base/limits.h"
#include "base/text.h"
#include "locator/query/chain.h"
#include "locator/query/chain_find.h"
#include "locator/query/conditions.h"
#include "page/describe.h"

static const double LIKELY_SAME = 0.45;

/* NULL if limpet cannot tell. */
static GArray *find_on(const lp_page *page, lp_node scope, const char *strategy, const char *value)
{
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    if (!page || lp_text_equal(strategy, LP_CHAIN_STRATEGY))
        return page ? lp_chain_find(value, page, scope, &budget) : NULL;
    g_autoptr(lp_locator) locator = lp_locator_parse(strategy, value, NULL);
    return locator ? lp_locator_find(locator, page, scope, NULL) : NULL;
}

/* The find's new locator, if the heal was of the same one or of one that goes on from it, as a
 * row's button does from the row. */
static char *respell(const lp_given_heal *given, const lp_find *find)
{
    const lp_finding *heal = given->finding;
    const lp_locator_log *healed = given->entry;
    if (!*heal->suggestion || heal->steps->len || heal->was_unusable ||
        !lp_text_equal(healed->strategy, find->strategy) ||
        !lp_text_equal(healed->context, find->context) ||
        !g_str_has_prefix(healed->value, find->value))
        return NULL;
    const char *rest = healed->value + strlen(find->value);
    const char *joints = lp_text_equal(find->strategy, LP_CHAIN_STRATEGY) ? "."
                         : lp_text_equal(find->strategy, "xpath")         ? "/"
                         : lp_text_equal(find->strategy, "css selector")  ? " >"
                                                                          : "";
    if (*rest && !(strchr(joints, *rest) && lp_text_equal(heal->new_strategy, find->strategy) &&
                   g_str_has_suffix(heal->suggestion, rest)))
        return NULL;
    char *locator = g_strndup(heal->suggestion, strlen(heal->suggestion) - strlen(rest));
    if (lp_text_equal(locator, find->value))
        g_clear_pointer(&locator, g_free);
    return locator;
}

static const lp_finding *find_in_walk(const lp_walk *walk, const lp_find *find, const char *screen,
                                      char **locator)
{
    for (unsigned i = walk->heals->len; i--;) {
        const lp_given_heal *given = &g_array_index(walk->heals, lp_given_heal, i);
        if ((!screen || lp_screens_share_route(given->finding->screen, screen)) &&
            (*locator = respell(given, find)))
            return given->finding;
    }
    return NULL;
}

/* The test's own heal, or else another's on the route of `screen`, or on any if that is NULL. */
static const lp_finding *find_given(const lp_run_log *log, const lp_find *find, const char *screen,
                                    char **locator)
{
    const lp_walk *own = find->test ? g_hash_table_lookup(log->walks, find->test) : NULL;
    if (!own || !own->heals->len)
        return NULL;
    const lp_finding *given = find_in_walk(own, find, NULL, locator);
    GHashTableIter each;
    g_hash_table_iter_init(&each, log->walks);
    for (void *walk; !given && g_hash_table_iter_next(&each, NULL, &walk);)
        given = find_in_walk(walk, find, screen, locator);
    return given;
}

static GArray *find_in_state(const lp_run_log *log, char *state, const lp_find *find)
{
    const lp_page *page = state ? lp_state_cache_page(log->states, state) : NULL;
    return find_on(page, LP_ROOT, find->strategy, find->value);
}

/* What the locator found just before the test's last action when that was recorded, if at the same
 * point of this run it found nothing. The check is of those elements. */
static bool find_meant(const lp_run_log *log, const lp_find *find, lp_recording *meant)
{
    const lp_walk *walk = find->test ? g_hash_table_lookup(log->walks, find->test) : NULL;
    const lp_step *action = walk && walk->heals->len ? lp_trail_last_action(walk->walked) : NULL;
    const lp_step *then = action ? lp_trail_step_like(walk->recorded, action) : NULL;
    g_autoptr(GArray) before =
        then && !*find->context ? find_in_state(log, lp_step_last_state(then), find) : NULL;
    if (!before || !before->len || !then->screens->len)
        return false;
    g_autoptr(GArray) lately = find_in_state(log, lp_step_last_state(action), find);
    if (lately && lately->len)
        return false;
    g_array_set_size(before, find->wants_list ? before->len : 1);
    if (meant)
        *meant = (lp_recording){
            .screen = then->screens->pdata[then->screens->len - 1],
            .selection = {lp_step_last_state(then), LP_ROOT, g_steal_pointer(&before)},
            .flags = LP_USE_WATCHED | LP_TRUSTED};
    return true;
}

bool lp_absence_follows_heal(lp_run_log *log, const lp_find *find)
{
    g_autofree char *locator = NULL;
    return find_given(log, find, NULL, &locator) || find_meant(log, find, NULL);
}

static lp_finding *heal_to(const lp_observation *c, const lp_selection *before, const GArray *found,
                           double confidence)
{
    lp_finding *finding = lp_judge_start_finding(c, LP_HEALED, NULL);
    lp_selection_copy(&finding->before, before);
    g_array_append_vals(finding->after.nodes, found->data, c->find->wants_list ? found->len : 1);
    finding->confidence = confidence;
    lp_text_take(&finding->element,
                 lp_describe(lp_selection_page(c->states, c->now), lp_first_node(found)));
    return finding;
}

static bool is_as_it_was(const lp_page *then, lp_node old, const lp_page *page, lp_node node)
{
    g_autoptr(lp_fingerprint) before = lp_fingerprint_new(then, old),
                              after = lp_fingerprint_new(page, node);
    g_autofree char *said = lp_page_text(then, old, LP_MAX_EMBED_TEXT_BYTES),
                    *says = lp_page_text(page, node, LP_MAX_EMBED_TEXT_BYTES);
    return *said && lp_text_equal(said, says) && !lp_fingerprint_distance(before, after) &&
           !(page->nodes[node].flags & LP_HIDDEN);
}

/* What the locator claims may not be shown of its element in this release. But if the action left
 * that element just as it was, it has neither gone nor changed its state. */
static lp_finding *follow_untouched(const lp_observation *c, const lp_recording *meant)
{
    const lp_walk *walk = g_hash_table_lookup(c->log->walks, c->find->test);
    const char *state = lp_step_last_state(lp_trail_last_action(walk->walked));
    const lp_page *recorded = lp_selection_page(c->states, &meant->selection),
                  *lately = state ? lp_state_cache_page(c->states, state) : NULL,
                  *page = lp_selection_page(c->states, c->now);
    if (!recorded || !lately || !page)
        return NULL;
    g_autoptr(lp_match) match =
        lp_judge_compare(c, recorded, lately,
                         (lp_query){(lp_node *)meant->selection.nodes->data, .target_count = 1});
    const lp_candidate *best =
        match->candidates->len ? (lp_candidate *)match->candidates->data : NULL;
    if (!best || best->score < LIKELY_SAME)
        return NULL;
    g_autofree char *path = lp_page_xpath(lately, best->node);
    g_autoptr(GArray) found = find_on(page, LP_ROOT, "xpath", path);
    return found && found->len && is_as_it_was(lately, best->node, page, lp_first_node(found))
               ? heal_to(c, &meant->selection, found, best->score)
               : NULL;
}

static lp_finding *follow_meant(const lp_observation *c)
{
    lp_recording meant;
    if (!find_meant(c->log, c->find, &meant))
        return NULL;
    G_GNUC_UNUSED g_autoptr(GArray) nodes = meant.selection.nodes;
    lp_observation as_if = *c;
    as_if.nearest = (lp_nearest){.hit = &meant};
    g_autoptr(lp_finding) finding = lp_judge_miss(&as_if, &(lp_judgement){0});
    bool is_found = finding && finding->kind == LP_HEALED && !finding->steps->len;
    return is_found ? g_steal_pointer(&finding) : follow_untouched(c, &meant);
}

static lp_finding *follow_given(const lp_observation *c, const char *screen)
{
    g_autofree char *locator = NULL;
    const lp_finding *given = find_given(c->log, c->find, screen, &locator);
    const lp_page *page = given ? lp_selection_page(c->states, c->now) : NULL;
    g_autoptr(GArray) found =
        page ? find_on(page, c->now->scope, given->new_strategy, locator) : NULL;
    if (!found || !found->len)
        return NULL;
    lp_finding *finding = heal_to(c, &given->before, found, given->confidence);
    lp_text_take(&finding->new_strategy, g_strdup(given->new_strategy));
    lp_text_take(&finding->suggestion, g_steal_pointer(&locator));
    return finding;
}

lp_finding *lp_absence_follow(const lp_observation *c, const char *screen)
{
    lp_finding *finding = follow_given(c, screen);
    finding = finding ? finding : follow_meant(c);
    if (finding)
        lp_text_take(&finding->reason,
                     g_strconcat(finding->reason, *finding->reason ? "; " : "",
                                 "this check for absence comes after a heal in its test, and the "
                                 "element was still there",
                                 NULL));
    return finding;
}

lp_finding *lp_absence_explain(const lp_observation *c)
{
    lp_recording meant;
    if (!find_meant(c->log, c->find, &meant))
        return NULL;
    G_GNUC_UNUSED g_autoptr(GArray) nodes = meant.selection.nodes;
    const lp_walk *walk = g_hash_table_lookup(c->log->walks, c->find->test);
    lp_selection lately = {lp_step_last_state(lp_trail_last_action(walk->walked)), LP_ROOT,
                           c->now->nodes};
    g_autoptr(lp_obstacles) no_obstacles = lp_obstacles_read(NULL, NULL);
    lp_observation before_action = *c;
    before_action.now = &lately;
    before_action.nearest = (lp_nearest){.hit = &meant, .likeness = LP_SAME_PAGE};
    before_action.obstacles = no_obstacles;
    lp_finding *finding = lately.state ? lp_judge_miss(&before_action, &(lp_judgement){0}) : NULL;
    if (!finding)
        return NULL;
    finding->should_go = true;
    finding->checks_absence = finding->kind == LP_REFUSED;
    lp_text_take(&finding->reason,
                 g_strconcat(finding->reason,
                             "; as it is, this check for absence proves nothing, since it found "
                             "nothing before the last action either",
                             NULL));
    return finding;
}

/* What became of a locator in the run, as a single find and as a list. */
typedef struct {
    GPtrArray *heals; /* lp_finding */
    GHashTable *healed_tests;
    bool still_works;
} fate;

static void add_fate(fate *to, const lp_locator_log *entry)
{
    for (unsigned i = 0; entry && i < entry->listed->len; i++) {
        const lp_listed *listed = entry->listed->pdata[i];
        if (listed->finding->kind != LP_HEALED)
            continue;
        g_ptr_array_add(to->heals, listed->finding);
        g_autoptr(GList) tests = g_hash_table_get_values(listed->uses);
        for (GList *item = tests; item; item = item->next)
            g_hash_table_add(to->healed_tests, item->data);
    }
    to->still_works |= entry && g_hash_table_size(entry->found_by);
}

/* The heal on the check's own route, or else any if the locator works nowhere. `*is_sure` is false
 * if there are several, with different suggestions. */
static const lp_finding *find_heal(const fate *known, const lp_open_wait *check, bool *is_sure)
{
    const lp_finding *found = NULL;
    for (int anywhere = 0; anywhere <= !known->still_works && !found; anywhere++) {
        for (unsigned i = 0; i < known->heals->len; i++) {
            const lp_finding *heal = known->heals->pdata[i];
            if (!anywhere && !lp_screens_share_route(heal->screen, check->screen))
                continue;
            *is_sure = !found || (*is_sure && lp_text_equal(found->suggestion, heal->suggestion));
            found = found ? found : heal;
        }
    }
    return found;
}

/* The element that the new locator would have found, in a few words; or NULL. */
static char *describe_unseen(lp_run_log *log, const lp_finding *finding)
{
    const lp_page *page = *finding->after.state && *finding->suggestion
                              ? lp_selection_page(log->states, &finding->after)
                              : NULL;
    g_autoptr(GArray) found =
        find_on(page, finding->after.scope, finding->new_strategy, finding->suggestion);
    return found && found->len ? lp_describe(page, lp_first_node(found)) : NULL;
}

static guint count_demands(const char *strategy, const char *value)
{
    g_autoptr(lp_conditions) conditions = lp_conditions_read(strategy, value);
    guint count = conditions ? conditions->ends_in_position : 0;
    for (guint i = 0; conditions && i < conditions->parts->len; i++)
        count += ((lp_locator_part *)conditions->parts->pdata[i])->conditions->len;
    return count;
}

/* A locator that asks for more finds less, so a check that it finds nothing would be weaker. */
static bool is_narrower(const lp_finding *heal, const lp_find *find)
{
    return *heal->suggestion && count_demands(heal->new_strategy, heal->suggestion) >
                                    count_demands(find->strategy, find->value);
}

static lp_finding *report(lp_run_log *log, const lp_open_wait *check, const lp_finding *heal,
                          bool is_sure)
{
    lp_finding *finding = lp_finding_new(LP_REFUSED);
    finding->checks_absence = true;
    lp_selection_copy(&finding->before, &heal->before);
    lp_text_take(&finding->screen, g_strdup(check->screen));
    lp_text_take(&finding->after.state, g_strdup(check->state));
    finding->after.scope = check->scope;
    if (is_sure) {
        lp_text_take(&finding->suggestion, g_strdup(heal->suggestion));
        lp_text_take(&finding->new_strategy, g_strdup(heal->new_strategy));
    }
    g_autofree char *unseen = describe_unseen(log, finding);
    GString *reason = g_string_new("this check for absence proves nothing, since the locator was "
                                   "healed elsewhere in the run");
    if (unseen)
        g_string_append_printf(reason, "; %s does find %s here", finding->suggestion, unseen);
    lp_text_take(&finding->element, g_strdup(unseen ? unseen : ""));
    lp_text_take(&finding->reason, g_string_free(reason, false));
    return finding;
}

static void list_checks(lp_run_log *log, lp_locator_log *entry, lp_result result)
{
    lp_find find = {entry->strategy, entry->value, entry->context, .wants_list = entry->wants_list};
    g_autoptr(GPtrArray) heals = g_ptr_array_new();
    g_autoptr(GHashTable) healed_tests = g_hash_table_new(NULL, NULL);
    fate known = {heals, healed_tests, false};
    add_fate(&known, entry);
    add_fate(&known, lp_run_log_twin(log, &find));
    g_autoptr(GList) checks = heals->len ? g_hash_table_get_values(entry->open_waits) : NULL;
    for (GList *item = checks; item; item = item->next) {
        const lp_open_wait *check = item->data;
        bool is_sure = false;
        const lp_finding *heal = find_heal(&known, check, &is_sure);
        if (!heal || check->is_of_hit || lp_test_result(check->test, result) == LP_FAILED ||
            lp_locator_log_has_refused(entry, check->wait))
            continue;
        g_autoptr(lp_finding) finding =
            report(log, check, heal, is_sure && !is_narrower(heal, &find));
        /* A wait that runs scripts between its polls looks like checks, and then a heal. */
        bool may_be_poll = check->test && g_hash_table_contains(healed_tests, check->test) &&
                           (*check->state || check->is_recalled) && !*finding->element;
        if (may_be_poll)
            continue;
        find.test = check->test;
        find.wait = check->wait;
        lp_run_log_list(log, entry, g_steal_pointer(&finding), &find);
    }
}

void lp_absence_checks_list(lp_run_log *log, lp_result result)
{
    g_autoptr(GList) entries = g_hash_table_get_values(log->entries);
    for (GList *item = entries; item; item = item->next)
        if (g_hash_table_size(((lp_locator_log *)item->data)->open_waits))
            list_checks(log, item->data, result);
}
