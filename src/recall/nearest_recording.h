/* Which of a locator's recordings speak for the page that it is used on now. */
#ifndef LP_RECALL_NEAREST_RECORDING_H
#define LP_RECALL_NEAREST_RECORDING_H

#include "recall/state_cache.h"

typedef struct {
    const lp_recording *hit, *miss; /* the nearest of each on this page, or NULL */
    bool miss_is_nearer;
    lp_page_likeness likeness; /* of the hit's page */
    const char *screen;        /* of the nearer; NULL if this page has no recording */
} lp_nearest;

/* `now` has no nodes for a miss. `page_flags` are the lp_recording_flag values of its page. */
lp_nearest lp_nearest_recordings(lp_state_cache *states, const GPtrArray *recordings,
                                 const char *locator, const lp_selection *now, unsigned page_flags);

/* The name of a screen first seen in this state. */
char *lp_screen_new(lp_state_cache *states, const char *page);
bool lp_screen_is_on_route(const char *screen, const lp_fingerprint *fingerprint);

/* The page of a selection, if it can be read and has the selection's nodes. */
const lp_page *lp_selection_page(lp_state_cache *states, const lp_selection *selection);

#endif
