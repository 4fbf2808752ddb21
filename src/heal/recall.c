#include "heal/recall.h"

#include "base/text.h"

/* A hit needs a recording only to notice drift, which is not worth reading many pages. */
enum { MAX_OTHER_ROUTES_FOR_HIT = 64 };

typedef struct {
    lp_states *states;
    const char *locator;
    const lp_spot *now;
    const lp_sketch *page;
    lp_sketch *scope; /* NULL from the top of the page */
} search;

typedef struct {
    int scope, page;
} distance;

static bool is_less(distance a, distance b)
{
    return a.scope != b.scope ? a.scope < b.scope : a.page < b.page;
}

const lp_page *lp_spot_page(lp_states *states, const lp_spot *spot)
{
    const lp_page *page = lp_states_page(states, spot->page);
    if (!page || spot->scope < 0 || spot->scope >= page->count)
        return NULL;
    for (unsigned i = 0; i < spot->nodes->len; i++) {
        lp_node node = g_array_index(spot->nodes, lp_node, i);
        if (node < 0 || node >= page->count || page->nodes[node].kind != LP_ELEMENT)
            return NULL;
    }
    return page;
}

/* A place's name starts with its route, so that most recordings are passed over unread. */
char *lp_place_new(lp_states *states, const char *page)
{
    const lp_sketch *sketch = lp_states_sketch(states, page);
    return g_strdup_printf("%08x-%.8s", sketch ? lp_sketch_route(sketch) : 0, page);
}

bool lp_place_is_on_route(const char *place, const lp_sketch *sketch)
{
    return strtoul(place, NULL, 16) == lp_sketch_route(sketch);
}

static bool measure(const search *s, const lp_recording *recording, const lp_sketch *sketch,
                    distance *apart)
{
    const lp_spot *then = &recording->spot;
    bool was_lost = then->nodes->len && !s->now->nodes->len;
    if (!s->scope && !was_lost)
        return true;
    const lp_page *page = lp_spot_page(s->states, then);
    if (!page)
        return false;
    g_autoptr(lp_sketch) scope = s->scope ? lp_sketch_new(page, then->scope) : NULL;
    if (scope)
        apart->scope = lp_sketch_distance(scope, s->scope);
    if (scope && was_lost)
        apart->scope -= lp_sketch_implied_distance(scope, page, then->nodes, s->locator, s->scope);
    if (was_lost)
        apart->page -= lp_sketch_implied_distance(sketch, page, then->nodes, s->locator, s->page);
    return true;
}

static lp_recollection find_nearest(const search *s, const GPtrArray *recordings, bool on_route)
{
    lp_recollection found = {0};
    distance to_hit = {INT_MAX, 0}, to_miss = {INT_MAX, 0};
    const lp_sketch *last = NULL;
    lp_likeness likeness = LP_OTHER_PAGE;
    int page_distance = 0;
    for (unsigned i = 0; i < recordings->len; i++) {
        const lp_recording *recording = recordings->pdata[i];
        const lp_sketch *sketch = lp_place_is_on_route(recording->place, s->page) == on_route
                                      ? lp_states_sketch(s->states, recording->spot.page)
                                      : NULL;
        if (sketch && sketch != last) {
            last = sketch;
            likeness = lp_sketch_likeness(sketch, s->page);
            page_distance = lp_sketch_distance(sketch, s->page);
        }
        distance apart = {0, page_distance};
        if (!sketch || likeness == LP_OTHER_PAGE || !measure(s, recording, sketch, &apart))
            continue;
        if (recording->spot.nodes->len && is_less(apart, to_hit)) {
            found.hit = recording;
            found.likeness = likeness;
            to_hit = apart;
        } else if (!recording->spot.nodes->len && is_less(apart, to_miss)) {
            found.miss = recording;
            to_miss = apart;
        }
    }
    /* A tie goes to the miss: when in doubt, change nothing. */
    found.miss_is_nearer = found.miss && !is_less(to_hit, to_miss);
    bool takes_miss = found.miss_is_nearer && !(found.hit && s->now->nodes->len);
    found.place = takes_miss ? found.miss->place : found.hit ? found.hit->place : NULL;
    return found;
}

lp_recollection lp_recall(lp_states *states, const GPtrArray *recordings, const char *locator,
                          const lp_spot *now)
{
    bool is_hit = now->nodes->len;
    for (unsigned i = 0; i < recordings->len; i++) {
        const lp_recording *r = recordings->pdata[i];
        if (lp_text_equal(r->spot.page, now->page) && r->spot.scope == now->scope &&
            (r->spot.nodes->len > 0) == is_hit)
            return (lp_recollection){is_hit ? r : NULL, is_hit ? NULL : r, !is_hit, LP_SAME_PAGE,
                                     r->place};
    }
    const lp_page *page = recordings->len ? lp_spot_page(states, now) : NULL;
    if (!page)
        return (lp_recollection){0};
    g_autoptr(lp_sketch) scope = now->scope == LP_ROOT ? NULL : lp_sketch_new(page, now->scope);
    search s = {states, locator, now, lp_states_sketch(states, now->page), scope};
    lp_recollection found = find_nearest(&s, recordings, true);
    if (!found.place && (!is_hit || recordings->len <= MAX_OTHER_ROUTES_FOR_HIT))
        found = find_nearest(&s, recordings, false);
    return found;
}
