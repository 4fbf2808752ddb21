#include "recall/nearest_recording.h"

#include "base/text.h"
#include "match/features/rebuilding.h"

/* A hit needs a recording only to notice drift, which is not worth reading many pages. */
enum { MAX_OTHER_ROUTES_FOR_HIT = 64 };

typedef struct {
    lp_state_cache *states;
    const char *locator;
    const lp_selection *now;
    const lp_fingerprint *page;
    lp_fingerprint *scope; /* NULL from the top of the page */
    unsigned page_flags;
    const lp_step *step;   /* if set, only its hits count, on any page that may be theirs */
    bool by_state;         /* and only those of its very states */
    const char *came_from; /* see lp_whereabouts */
} search;

typedef struct {
    int scope, page;
} distance;

static bool is_less(distance a, distance b)
{
    return a.scope != b.scope ? a.scope < b.scope : a.page < b.page;
}

const lp_page *lp_selection_page(lp_state_cache *states, const lp_selection *selection)
{
    const lp_page *page = lp_state_cache_page(states, selection->state);
    if (!page || selection->scope < 0 || selection->scope >= page->count)
        return NULL;
    for (unsigned i = 0; i < selection->nodes->len; i++) {
        lp_node node = g_array_index(selection->nodes, lp_node, i);
        if (node < 0 || node >= page->count || page->nodes[node].kind != LP_ELEMENT)
            return NULL;
    }
    return page;
}

static char *label_of(lp_setting setting)
{
    return g_strdup_printf("~%x~%d", setting.project ? g_str_hash(setting.project) : 0,
                           setting.width);
}

/* A screen's name starts with its route, so that most recordings are passed over unread. It ends
 * with its setting, except in format 1. */
char *lp_screen_new(lp_state_cache *states, const char *page, lp_setting setting)
{
    const lp_fingerprint *fingerprint = lp_state_cache_fingerprint(states, page);
    g_autofree char *label = label_of(setting);
    return g_strdup_printf("%08x-%.8s%s", fingerprint ? lp_fingerprint_route(fingerprint) : 0, page,
                           label);
}

bool lp_screen_is_under(const char *screen, lp_setting setting)
{
    g_autofree char *label = label_of(setting);
    return g_str_has_suffix(screen, label);
}

/* A window's size may differ between machines, so a miss falls back on the project's other sizes.
 */
static bool may_stand_in(const char *screen, lp_setting setting, bool is_hit)
{
    g_autofree char *label = label_of(setting);
    const char *own = strchr(screen, '~');
    return !own || (!is_hit && strncmp(own, label, (size_t)(strrchr(label, '~') - label + 1)) == 0);
}

bool lp_screen_is_on_route(const char *screen, const lp_fingerprint *fingerprint)
{
    return strtoul(screen, NULL, 16) == lp_fingerprint_route(fingerprint);
}

static bool measure(const search *s, const lp_recording *recording,
                    const lp_fingerprint *fingerprint, distance *apart)
{
    const lp_selection *then = &recording->selection;
    bool was_lost = then->nodes->len && !s->now->nodes->len;
    if (!s->scope && !was_lost)
        return true;
    const lp_page *page = lp_selection_page(s->states, then);
    if (!page)
        return false;
    g_autoptr(lp_fingerprint) scope = s->scope ? lp_fingerprint_new(page, then->scope) : NULL;
    if (scope)
        apart->scope = lp_fingerprint_distance(scope, s->scope);
    if (scope && was_lost)
        apart->scope -=
            lp_fingerprint_implied_distance(scope, page, then->nodes, s->locator, s->scope);
    if (was_lost)
        apart->page -=
            lp_fingerprint_implied_distance(fingerprint, page, then->nodes, s->locator, s->page);
    return true;
}

/* A page that is more like the one before the last action shows that the action did nothing. */
static bool has_moved_on(const search *s, const lp_fingerprint *recorded)
{
    const lp_fingerprint *before =
        *s->step->from ? lp_state_cache_fingerprint(s->states, s->step->from) : NULL;
    return !before ||
           lp_fingerprint_distance(recorded, s->page) <= lp_fingerprint_distance(before, s->page);
}

static bool is_one_screen(const search *s, const char *state, const lp_fingerprint *later)
{
    const lp_fingerprint *earlier =
        state && *state ? lp_state_cache_fingerprint(s->states, state) : NULL;
    return earlier && lp_fingerprint_likeness(earlier, later, false) != LP_OTHER_PAGE;
}

/* The last action left the test on its screen when it was recorded, and has done so now. */
static bool stayed_both_times(const search *s, const lp_fingerprint *recorded)
{
    return is_one_screen(s, s->step->from, recorded) && is_one_screen(s, s->came_from, s->page);
}

static uint32_t route_of(const search *s, const char *state)
{
    const lp_fingerprint *fingerprint =
        state && *state ? lp_state_cache_fingerprint(s->states, state) : NULL;
    return fingerprint ? lp_fingerprint_route(fingerprint) : 0;
}

/* Words say little of a page that was built anew, so the way there must do: where the last action
 * led to another route, it must have done so again, and not to one beside the recorded one. */
static bool was_rebuilt(const search *s, const lp_recording *recording,
                        const lp_fingerprint *recorded)
{
    uint32_t route = lp_fingerprint_route(s->page), old_route = lp_fingerprint_route(recorded);
    bool had_moved = !*s->step->from || route_of(s, s->step->from) != old_route;
    if (had_moved && route != old_route &&
        (lp_fingerprint_is_beside(recorded, s->page) ||
         (s->came_from && route_of(s, s->came_from) == route)))
        return false;
    const lp_page *then = lp_selection_page(s->states, &recording->selection),
                  *now = lp_selection_page(s->states, s->now);
    g_autoptr(lp_rebuilding) rebuilding = then && now ? lp_rebuilding_new(then, now) : NULL;
    return rebuilding && lp_rebuilding_is_of_page(rebuilding);
}

static bool is_of_step(const search *s, const lp_recording *recording)
{
    return recording->selection.nodes->len &&
           g_ptr_array_find_with_equal_func(
               s->by_state ? s->step->states : s->step->screens,
               s->by_state ? recording->selection.state : recording->screen, g_str_equal, NULL);
}

static lp_page_likeness likeness_of(const search *s, const lp_recording *recording,
                                    const lp_fingerprint *fingerprint)
{
    bool status_differs = (recording->flags ^ s->page_flags) & LP_ERROR_STATUS;
    lp_page_likeness likeness = lp_fingerprint_likeness(fingerprint, s->page, status_differs);
    if (likeness == LP_OTHER_PAGE && s->step && !status_differs &&
        (stayed_both_times(s, fingerprint) ||
         (lp_fingerprint_asks_password(fingerprint) == lp_fingerprint_asks_password(s->page) &&
          ((has_moved_on(s, fingerprint) && lp_fingerprint_keeps_content(fingerprint, s->page)) ||
           was_rebuilt(s, recording, fingerprint)))))
        return LP_CHANGED_PAGE;
    /* A hit starts a screen of its own there, so that it cannot replace a twin's recordings. */
    return likeness == LP_RENAMED_PAGE && s->now->nodes->len ? LP_OTHER_PAGE : likeness;
}

static lp_nearest find_nearest(const search *s, const GPtrArray *recordings, bool on_route)
{
    lp_nearest found = {0};
    distance to_hit = {INT_MAX, 0}, to_miss = {INT_MAX, 0};
    const lp_fingerprint *last = NULL;
    lp_page_likeness likeness = LP_OTHER_PAGE;
    int page_distance = 0;
    for (unsigned i = 0; i < recordings->len; i++) {
        const lp_recording *recording = recordings->pdata[i];
        const lp_fingerprint *fingerprint =
            (s->step ? is_of_step(s, recording)
                     : lp_screen_is_on_route(recording->screen, s->page) == on_route)
                ? lp_state_cache_fingerprint(s->states, recording->selection.state)
                : NULL;
        if (fingerprint && fingerprint != last) {
            last = fingerprint;
            likeness = likeness_of(s, recording, fingerprint);
            page_distance = lp_fingerprint_distance(fingerprint, s->page);
        }
        distance apart = {0, page_distance};
        if (!fingerprint || likeness == LP_OTHER_PAGE ||
            !measure(s, recording, fingerprint, &apart))
            continue;
        if (recording->selection.nodes->len && is_less(apart, to_hit)) {
            found.hit = recording;
            found.likeness = likeness;
            to_hit = apart;
        } else if (!recording->selection.nodes->len && is_less(apart, to_miss)) {
            found.miss = recording;
            to_miss = apart;
        }
    }
    /* A tie goes to the miss: when in doubt, change nothing. */
    found.miss_is_nearer = found.miss && !is_less(to_hit, to_miss);
    bool takes_miss = found.miss_is_nearer && !(found.hit && s->now->nodes->len);
    found.screen = takes_miss ? found.miss->screen : found.hit ? found.hit->screen : NULL;
    return found;
}

/* What the test found at this step is what it means now, whatever other tests found. */
static void follow_trail(search *s, const GPtrArray *recordings, const lp_step *step,
                         lp_nearest *found)
{
    unsigned endings = step ? step->endings & (LP_ENDED_IN_HIT | LP_ENDED_IN_MISS) : 0;
    if (endings != LP_ENDED_IN_HIT)
        return;
    s->step = step;
    s->by_state = true;
    lp_nearest own = find_nearest(s, recordings, true);
    s->by_state = false;
    own = own.hit ? own : find_nearest(s, recordings, true);
    /* On rebuilt pages distance says little, so a step that is passed on many needs the route. */
    bool has_better = own.hit && found->hit && lp_screen_is_on_route(found->hit->screen, s->page) &&
                      !lp_screen_is_on_route(own.hit->screen, s->page);
    if (own.hit && !has_better)
        *found = (lp_nearest){own.hit,      found->miss, found->miss_is_nearer,
                              own.likeness, own.screen,  true};
}

static lp_nearest nearest_among(lp_state_cache *states, const GPtrArray *recordings,
                                const lp_whereabouts *where)
{
    const lp_selection *now = where->now;
    bool is_hit = now->nodes->len;
    for (unsigned i = 0; i < recordings->len; i++) {
        const lp_recording *r = recordings->pdata[i];
        if (lp_text_equal(r->selection.state, now->state) && r->selection.scope == now->scope &&
            (r->selection.nodes->len > 0) == is_hit)
            return (lp_nearest){is_hit ? r : NULL, is_hit ? NULL : r, !is_hit, LP_SAME_PAGE,
                                .screen = r->screen};
    }
    const lp_page *page = recordings->len ? lp_selection_page(states, now) : NULL;
    if (!page)
        return (lp_nearest){0};
    g_autoptr(lp_fingerprint) scope =
        now->scope == LP_ROOT ? NULL : lp_fingerprint_new(page, now->scope);
    search s = {states,
                where->locator,
                now,
                lp_state_cache_fingerprint(states, now->state),
                scope,
                .page_flags = where->page_flags,
                .came_from = where->came_from};
    lp_nearest found = find_nearest(&s, recordings, true);
    if (!found.screen && (!is_hit || recordings->len <= MAX_OTHER_ROUTES_FOR_HIT))
        found = find_nearest(&s, recordings, false);
    if (!is_hit)
        follow_trail(&s, recordings, where->step, &found);
    return found;
}

lp_nearest lp_nearest_recordings(lp_state_cache *states, const GPtrArray *recordings,
                                 const lp_whereabouts *where)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new(), others = g_ptr_array_new();
    for (unsigned i = 0; i < recordings->len; i++) {
        lp_recording *recording = recordings->pdata[i];
        if (lp_screen_is_under(recording->screen, where->setting))
            g_ptr_array_add(own, recording);
        else if (may_stand_in(recording->screen, where->setting, where->now->nodes->len))
            g_ptr_array_add(others, recording);
    }
    lp_nearest found = nearest_among(states, own, where);
    if (found.hit || !others->len)
        return found;
    g_ptr_array_extend(others, own, NULL, NULL);
    return nearest_among(states, others, where);
}
