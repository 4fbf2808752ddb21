#include "recall/nearest_recording.h"

#include "base/text.h"

/* A hit needs a recording only to notice drift, which is not worth reading many pages. */
enum { MAX_OTHER_ROUTES_FOR_HIT = 64 };

typedef struct {
    lp_state_cache *states;
    const char *locator;
    const lp_selection *now;
    const lp_fingerprint *page;
    lp_fingerprint *scope; /* NULL from the top of the page */
    unsigned page_flags;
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

/* A screen's name starts with its route, so that most recordings are passed over unread. */
char *lp_screen_new(lp_state_cache *states, const char *page)
{
    const lp_fingerprint *fingerprint = lp_state_cache_fingerprint(states, page);
    return g_strdup_printf("%08x-%.8s", fingerprint ? lp_fingerprint_route(fingerprint) : 0, page);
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

static lp_page_likeness likeness_of(const search *s, const lp_recording *recording,
                                    const lp_fingerprint *fingerprint)
{
    lp_page_likeness likeness = lp_fingerprint_likeness(
        fingerprint, s->page, (recording->flags ^ s->page_flags) & LP_ERROR_STATUS);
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
            lp_screen_is_on_route(recording->screen, s->page) == on_route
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

lp_nearest lp_nearest_recordings(lp_state_cache *states, const GPtrArray *recordings,
                                 const char *locator, const lp_selection *now, unsigned page_flags)
{
    bool is_hit = now->nodes->len;
    for (unsigned i = 0; i < recordings->len; i++) {
        const lp_recording *r = recordings->pdata[i];
        if (lp_text_equal(r->selection.state, now->state) && r->selection.scope == now->scope &&
            (r->selection.nodes->len > 0) == is_hit)
            return (lp_nearest){is_hit ? r : NULL, is_hit ? NULL : r, !is_hit, LP_SAME_PAGE,
                                r->screen};
    }
    const lp_page *page = recordings->len ? lp_selection_page(states, now) : NULL;
    if (!page)
        return (lp_nearest){0};
    g_autoptr(lp_fingerprint) scope =
        now->scope == LP_ROOT ? NULL : lp_fingerprint_new(page, now->scope);
    search s = {states, locator,   now, lp_state_cache_fingerprint(states, now->state),
                scope,  page_flags};
    lp_nearest found = find_nearest(&s, recordings, true);
    if (!found.screen && (!is_hit || recordings->len <= MAX_OTHER_ROUTES_FOR_HIT))
        found = find_nearest(&s, recordings, false);
    return found;
}
