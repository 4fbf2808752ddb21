#include "heal/search.h"

#include "base/text.h"
#include "heal/suggestion.h"
#include "heal/waiting.h"
#include "locator/query/chain.h"
#include "locator/query/spell.h"
#include "page/accessibility.h"
#include "page/describe.h"
#include "page/element_state.h"
#include "page/role.h"
#include "reach/openers.h"

#include <math.h>

enum {
    MOST_DEPTH = 2,
    MOST_OPENINGS = 8,
    MOST_DISMISSALS = 2,
    /* After an errand: for the page to answer, and for a popup to come or to finish moving. */
    ANSWER_MS = 200,
    POPUP_MS = 700,
    MOVEMENT_MS = 1200,
    /* In CSS pixels, from where the element was. */
    NEAR = 400,
};

struct lp_search {
    lp_nearest nearest;
    bool in_frames, is_under_way, is_over, puts_off_trial;
    int depth, dismissals;
    int64_t since;    /* the last errand */
    GPtrArray *steps; /* of each errand that still stands, its `step` */
    GHashTable *tried;
    GString *story; /* the names of the openers tried */
};

void lp_errand_clear(lp_errand *errand)
{
    g_clear_pointer(&errand->step, lp_lead_free);
    g_clear_pointer(&errand->place, g_free);
}

json_object *lp_errand_request(const lp_errand *errand)
{
    static const char *const verbs[] = {
        [LP_OPEN_IT] = "open", [LP_CLOSE_IT] = "close", [LP_DISMISS_IT] = "press"};
    if (!verbs[errand->kind])
        return NULL;
    json_object *request = json_object_new_object(),
                *task = lp_json_with("does", verbs[errand->kind]);
    lp_json_set_int(task, "node", errand->node);
    lp_json_set_int(task, "depth", errand->depth);
    json_object_object_add(request, "errand", task);
    return request;
}

lp_search *lp_search_new(void)
{
    lp_search *search = g_new0(lp_search, 1);
    search->steps = lp_leads_new();
    search->tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    search->story = g_string_new("");
    return search;
}

void lp_search_free(lp_search *search)
{
    if (!search)
        return;
    g_ptr_array_unref(search->steps);
    g_hash_table_unref(search->tried);
    g_string_free(search->story, true);
    g_free(search);
}

bool lp_search_has_acted(const lp_search *search)
{
    return search && search->is_under_way;
}

void lp_search_prepare(const lp_search *search, json_object *request)
{
    if (!search)
        return;
    json_object_object_add(request, "frames", json_object_new_boolean(search->in_frames));
    json_object_object_add(request, "searching", json_object_new_boolean(search->is_under_way));
    lp_json_set_int(request, "depth", search->depth);
}

static lp_node last_of(const GArray *nodes, unsigned back)
{
    return nodes->len >= back ? g_array_index(nodes, lp_node, nodes->len - back) : LP_NO_NODE;
}

static lp_node target_of(const lp_observation *c)
{
    return lp_first_node(c->nearest.hit->selection.nodes);
}

/* Rows are much nearer to each other than the ends of one row are. */
static float distance_from_target(const lp_observation *c, const lp_page *page, lp_node element)
{
    lp_rect a = lp_selection_page(c->states, &c->nearest.hit->selection)->nodes[target_of(c)].rect;
    lp_rect b = page->nodes[element].rect;
    return hypotf((a.x + a.width / 2 - b.x - b.width / 2) / 2,
                  a.y + a.height / 2 - b.y - b.height / 2);
}

/* The popup's only item with the recorded element's very caption, or LP_NO_NODE. */
static lp_node find_namesake(const lp_observation *c, const lp_page *page, lp_node popup)
{
    g_autofree char *caption =
        lp_element_name(lp_selection_page(c->states, &c->nearest.hit->selection), target_of(c));
    lp_node found = LP_NO_NODE;
    for (lp_node at = popup; *caption && at < page->nodes[popup].end; at++) {
        bool is_item =
            page->nodes[at].kind == LP_ELEMENT && lp_role_is_control(lp_role_of(page, at)) &&
            !lp_role_is_field(lp_role_of(page, at)) && !(page->nodes[at].flags & LP_HIDDEN);
        g_autofree char *name = is_item ? lp_element_name(page, at) : NULL;
        if (!lp_text_equal(name, caption))
            continue;
        if (found != LP_NO_NODE && !lp_page_contains(page, found, at))
            return LP_NO_NODE;
        found = at;
    }
    return found;
}

bool lp_search_resume(const lp_search *search, lp_observation *c)
{
    if (!search || !(search->is_under_way || search->in_frames))
        return false;
    c->nearest = search->nearest;
    c->was_altered = search->is_under_way;
    const lp_page *page = lp_selection_page(c->states, c->now);
    lp_node opener = last_of(c->obstacles->opened, 2), popup = last_of(c->obstacles->opened, 1);
    const lp_page *old_page = lp_selection_page(c->states, &c->nearest.hit->selection);
    if (!page || !old_page || MIN(opener, popup) == LP_NO_NODE ||
        distance_from_target(c, page, opener) >= NEAR)
        return true;
    lp_node named = c->obstacles->named->len == 1 ? last_of(c->obstacles->named, 1) : LP_NO_NODE;
    if (!lp_page_contains(page, popup, named))
        named = find_namesake(c, page, popup);
    c->named = MAX(named, LP_ROOT);
    return true;
}

static lp_errand errand_at(lp_errand_kind kind, lp_lead_kind step, const lp_observation *c,
                           const lp_page *page, lp_node node, int depth)
{
    g_autofree char *name = lp_describe(page, node);
    lp_lead *lead = lp_lead_new(step, name);
    lp_errand errand = {kind, node, depth, .step = lead, .place = lp_page_xpath(page, node)};
    bool is_chain = lp_text_equal(c->find->strategy, LP_CHAIN_STRATEGY);
    if (kind == LP_OPEN_IT) {
        /* An opener's classes change with its state, and CSS cannot ask for its caption. */
        lp_suggest_lead(lead, is_chain ? LP_CHAIN_STRATEGY : "xpath", page, LP_ROOT, node);
        return errand;
    }
    /* Any other locator might press what the user did not name. */
    g_autofree char *css = g_strjoinv(", ", (char **)c->dismiss), *quoted = lp_spell_js_string(css);
    lp_text_take(&lead->strategy, g_strdup(is_chain ? LP_CHAIN_STRATEGY : "css selector"));
    lp_text_take(&lead->locator, is_chain ? g_strdup_printf("locator(%s)", quoted) : g_strdup(css));
    return errand;
}

static int count_frames(const lp_page *page)
{
    int count = 0;
    for (lp_node at = LP_ROOT; at < page->count; at++)
        count += lp_element_is(page, at, "iframe") && lp_reach_of(NULL, page, at) == LP_IN_REACH;
    return count;
}

/* If the test's own steps opened it when it was recorded, then that it is closed now is a bug. */
static bool is_for_test_to_open(const lp_observation *c, const lp_page *old_page,
                                lp_opener_state then)
{
    const lp_walk *walk = g_hash_table_lookup(c->log->walks, c->find->test);
    bool was_in_popup = lp_enclosing(old_page, target_of(c), "menu listbox") != LP_NO_NODE;
    return then != LP_NO_OPENER && (then == LP_OPEN || was_in_popup) &&
           (!walk || lp_trail_last_action(walk->walked));
}

static bool was_tried(const lp_search *search, const lp_page *page, lp_node opener)
{
    g_autofree char *place = lp_page_xpath(page, opener);
    return g_hash_table_contains(search->tried, place);
}

static bool has_steps(const lp_finding *finding)
{
    return finding->steps->len;
}

static bool has_worked_before(const lp_observation *c, const lp_page *page, lp_node opener)
{
    const lp_finding *earlier = lp_locator_log_heal(c->entry, has_steps);
    g_autofree char *name = earlier ? lp_describe(page, opener) : NULL;
    for (unsigned i = 0; earlier && i < earlier->steps->len; i++)
        if (lp_text_equal(((lp_lead *)earlier->steps->pdata[i])->element, name))
            return true;
    return false;
}

/* What an opener that was there before holds was there before too, for all that is known, and on a
 * slow day to press it would disturb a test that passes. */
static bool is_new(const lp_observation *c, const lp_page *old_page, const lp_page *page,
                   lp_node opener)
{
    const lp_page *others[] = {
        old_page,
        c->nearest.miss ? lp_selection_page(c->states, &c->nearest.miss->selection) : NULL,
        c->step && *c->step->from ? lp_state_cache_page(c->states, c->step->from) : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i] && lp_opener_state_on(others[i], page, opener) != LP_NO_OPENER)
            return false;
    return true;
}

/* To press the very control that the test is about to press would undo its step. */
static bool may_be_target(const lp_observation *c, const lp_page *page, lp_node opener)
{
    g_autofree char *caption =
        lp_element_name(lp_selection_page(c->states, &c->nearest.hit->selection), target_of(c));
    g_autofree char *name = lp_element_name(page, opener);
    return *caption && lp_text_equal(name, caption);
}

/* The next opener to try, or LP_NO_NODE. */
static lp_node choose_opener(const lp_search *search, const lp_observation *c,
                             const lp_page *old_page, const lp_page *page,
                             const lp_judgement *judgement, bool *is_guess)
{
    if (judgement->reach == LP_OUT_OF_SIGHT) {
        lp_node own = lp_opener_for(c->obstacles, page, judgement->element);
        if (own != LP_NO_NODE) {
            lp_opener_state then = lp_opener_state_on(old_page, page, own);
            *is_guess = then != LP_NO_OPENER && !has_worked_before(c, page, own);
            return was_tried(search, page, own) || is_for_test_to_open(c, old_page, then)
                       ? LP_NO_NODE
                       : own;
        }
    }
    lp_node scope = search->depth ? last_of(c->obstacles->opened, 1) : c->now->scope,
            best = LP_NO_NODE;
    g_autoptr(GArray) openers =
        scope == LP_NO_NODE ? NULL : lp_openers_in(c->obstacles, page, scope);
    float least = INFINITY;
    for (unsigned i = 0; openers && i < openers->len; i++) {
        lp_node opener = g_array_index(openers, lp_node, i);
        bool is_known = has_worked_before(c, page, opener);
        float cost = distance_from_target(c, page, opener) - (is_known ? 100.0F * NEAR : 0);
        if (cost < least && lp_opener_names_its_panel(page, opener) &&
            !was_tried(search, page, opener) && !may_be_target(c, page, opener) &&
            is_new(c, old_page, page, opener)) {
            best = opener;
            least = cost;
            *is_guess = !is_known && cost >= NEAR;
        }
    }
    return best;
}

static lp_node choose_dismisser(const lp_observation *c, const lp_page *page)
{
    const GArray *named = c->obstacles->dismissers;
    for (unsigned i = 0; c->dismiss && i < named->len; i++)
        if (lp_reach_of(c->obstacles, page, g_array_index(named, lp_node, i)) == LP_IN_REACH)
            return g_array_index(named, lp_node, i);
    return LP_NO_NODE;
}

/* An element that came by itself while limpet had something open owes nothing to that. */
static bool was_revealed(const lp_observation *c, const lp_page *page, lp_node element)
{
    lp_node popup = last_of(c->obstacles->opened, 1);
    lp_node around = popup == LP_NO_NODE ? popup : page->nodes[popup].parent;
    return popup != LP_NO_NODE &&
           !lp_page_contains(page, last_of(c->obstacles->opened, 2), element) &&
           lp_page_contains(page, lp_element_is(page, around, "body") ? popup : around, element);
}

/* A menu's "Delete" belongs to the section that the menu is in. One that kept its id has moved. */
static bool is_of_other_section(const lp_observation *c, const lp_page *page, lp_node element)
{
    const lp_page *old_page = lp_selection_page(c->states, &c->nearest.hit->selection);
    lp_node opener = c->obstacles->opened->len ? lp_first_node(c->obstacles->opened) : LP_NO_NODE;
    if (opener == LP_NO_NODE || !lp_opener_is_of_menu(page, opener))
        return false;
    static const char *const names[] = {"id", "href", "data-testid"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (lp_text_equal(lp_page_attribute(old_page, target_of(c), names[i]),
                          lp_page_attribute(page, element, names[i])))
            return false;
    g_autofree char *then = lp_heading_above(old_page, target_of(c)),
                    *now = lp_heading_above(page, opener);
    for (lp_node at = LP_ROOT; *then && !lp_text_equal(then, now) && at < page->count; at++) {
        g_autofree char *heading =
            page->nodes[at].kind == LP_ELEMENT && lp_role_of(page, at) == LP_ROLE_HEADING
                ? lp_heading_above(page, at)
                : NULL;
        if (lp_text_equal(heading, then))
            return *now;
    }
    return false;
}

static bool is_still_moving(const lp_search *search, const lp_observation *c,
                            const lp_finding *finding, const lp_judgement *judgement)
{
    int64_t passed = lp_waiting_ms_since(search->since);
    if (!search->is_under_way || passed >= MOVEMENT_MS)
        return false;
    if (c->page_flags & ~c->nearest.hit->flags & LP_ANIMATED || judgement->reach == LP_COVERED)
        return true;
    bool has_popup = last_of(c->obstacles->opened, 1) != LP_NO_NODE;
    return finding->kind != LP_HEALED &&
           passed < (search->depth && (!has_popup || judgement->reach != LP_IN_REACH) ? POPUP_MS
                                                                                      : ANSWER_MS);
}

static void give_steps(const lp_search *search, lp_finding *finding)
{
    for (unsigned i = search->steps->len; i--;) {
        const lp_lead *step = search->steps->pdata[i];
        g_ptr_array_insert(finding->steps, 0, lp_lead_copy(step));
        lp_text_take(
            &finding->reason,
            g_strdup_printf("%s %s; %s",
                            step->kind == LP_STEP_OPEN ? "it is now under" : "limpet pressed",
                            step->element, finding->reason));
    }
}

/* A check that something is shown must fail if it is not. Other tests may act on the same locator.
 */
static bool is_only_looked_for(const lp_observation *c)
{
    unsigned flags = c->nearest.hit->flags;
    return c->step ? !*c->step->route && !(flags & (LP_READ_FROM | LP_PASSED_ON))
                   : lp_judge_use(c->nearest.hit) == LP_USE_PRESENCE;
}

static lp_errand look_further(lp_search *search, const lp_observation *c,
                              const lp_judgement *judgement)
{
    const lp_page *page = lp_selection_page(c->states, c->now);
    const lp_page *old_page = lp_selection_page(c->states, &c->nearest.hit->selection);
    lp_node dismisser = search->depth || search->dismissals >= MOST_DISMISSALS
                            ? LP_NO_NODE
                            : choose_dismisser(c, page);
    if (dismisser != LP_NO_NODE)
        return errand_at(LP_DISMISS_IT, LP_STEP_DISMISS, c, page, dismisser, 0);
    if (judgement->element == LP_NO_NODE && !search->in_frames &&
        count_frames(page) > count_frames(old_page))
        return (lp_errand){.kind = LP_LOOK_IN_FRAMES};
    bool is_guess = true;
    bool may_open = !c->find->wants_list && !is_only_looked_for(c) &&
                    judgement->reach != LP_COVERED && search->depth < MOST_DEPTH &&
                    g_hash_table_size(search->tried) < MOST_OPENINGS;
    lp_node opener =
        may_open ? choose_opener(search, c, old_page, page, judgement, &is_guess) : LP_NO_NODE;
    if (opener == LP_NO_NODE)
        return (lp_errand){.kind = LP_NO_ERRAND};
    lp_errand errand = errand_at(LP_OPEN_IT, LP_STEP_OPEN, c, page, opener, search->depth);
    errand.is_guess = is_guess;
    return errand;
}

lp_errand lp_search_next(lp_search *search, const lp_observation *c, const lp_judgement *judgement,
                         lp_finding *finding)
{
    const lp_page *page = lp_selection_page(c->states, c->now);
    search->nearest = c->nearest;
    if (is_still_moving(search, c, finding, judgement))
        return (lp_errand){.kind = LP_LOOK_AGAIN};
    if (finding->kind == LP_HEALED && search->depth &&
        is_of_other_section(c, page, judgement->element))
        lp_finding_refuse(finding, "that is under the heading of another section");
    bool is_healed = finding->kind == LP_HEALED;
    /* The element itself may be in a menu beside what would only be tried. */
    if (is_healed && finding->is_on_trial && !search->is_under_way && !search->is_over &&
        !lp_locator_log_heal(c->entry, NULL)) {
        lp_errand errand = look_further(search, c, judgement);
        search->puts_off_trial = errand.kind && !errand.is_guess;
        if (search->puts_off_trial)
            return errand;
        lp_errand_clear(&errand);
    }
    if (is_healed && (!search->depth || was_revealed(c, page, judgement->element))) {
        give_steps(search, finding);
        return (lp_errand){.kind = LP_NO_ERRAND};
    }
    search->is_over |= is_healed;
    lp_errand errand = search->is_over || judgement->is_final ? (lp_errand){.kind = LP_NO_ERRAND}
                                                              : look_further(search, c, judgement);
    if (errand.kind)
        return errand;
    if (search->depth)
        return (lp_errand){LP_CLOSE_IT, .depth = search->depth - 1};
    search->is_over |= search->is_under_way;
    search->is_under_way = false;
    if (search->puts_off_trial) {
        search->puts_off_trial = false;
        return (lp_errand){.kind = LP_LOOK_AGAIN};
    }
    if (search->story->len)
        lp_text_take(&finding->reason, g_strdup_printf("%s; limpet also looked under %s",
                                                       finding->reason, search->story->str));
    return errand;
}

void lp_search_note(lp_search *search, lp_errand *errand)
{
    if (errand->kind == LP_LOOK_AGAIN)
        return;
    search->in_frames |= errand->kind == LP_LOOK_IN_FRAMES;
    if (errand->kind == LP_LOOK_IN_FRAMES)
        return;
    search->is_under_way = true;
    search->since = g_get_monotonic_time();
    search->dismissals += errand->kind == LP_DISMISS_IT;
    search->depth = errand->depth + (errand->kind == LP_OPEN_IT);
    if (errand->kind == LP_OPEN_IT) {
        g_hash_table_add(search->tried, g_steal_pointer(&errand->place));
        g_string_append_printf(search->story, "%s%s", search->story->len ? ", " : "",
                               errand->step->element);
    }
    if (errand->step)
        g_ptr_array_add(search->steps, g_steal_pointer(&errand->step));
    else
        g_ptr_array_set_size(search->steps, search->dismissals + search->depth);
}
