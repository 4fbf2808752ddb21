/* Which of a locator's recordings speak for the page that it is used on now. */
#ifndef LP_RECALL_NEAREST_RECORDING_H
#define LP_RECALL_NEAREST_RECORDING_H

#include "recall/state_cache.h"
#include "recall/trail.h"

typedef struct {
    const lp_recording *hit, *miss; /* the nearest of each on this page, or NULL */
    bool miss_is_nearer;
    lp_page_likeness likeness; /* of the hit's page */
    const char *screen;        /* of the nearer; NULL if this page has no recording */
    bool is_expected;          /* the test's trail has a hit at this step, and that is `hit` */
} lp_nearest;

/* Under what a test ran. A locator may mean another element under each. */
typedef struct {
    const char *project; /* the runner's name for a configuration; or NULL */
    int width;           /* of the viewport; 0 if unknown */
} lp_setting;

typedef struct {
    const char *locator;
    const lp_selection *now; /* no nodes for a miss */
    unsigned page_flags;     /* the lp_recording_flag values of its page */
    lp_setting setting;
    const lp_step *step;   /* of the test's recorded trail; or NULL */
    const char *came_from; /* the state in which this run made the test's last action; or NULL */
} lp_whereabouts;

lp_nearest lp_nearest_recordings(lp_state_cache *states, const GPtrArray *recordings,
                                 const lp_whereabouts *where);

/* The name of a screen first seen in this state. */
char *lp_screen_new(lp_state_cache *states, const char *page, lp_setting setting);
bool lp_screen_is_under(const char *screen, lp_setting setting);
bool lp_screen_is_on_route(const char *screen, const lp_fingerprint *fingerprint);

/* The page of a selection, if it can be read and has the selection's nodes. */
const lp_page *lp_selection_page(lp_state_cache *states, const lp_selection *selection);

#endif
