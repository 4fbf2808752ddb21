/* Which of a locator's recordings speak for the page that it is used on now. */
#ifndef LP_RECALL_H
#define LP_RECALL_H

#include "heal/states.h"

typedef struct {
    const lp_recording *hit, *miss; /* the nearest of each on this page, or NULL */
    bool miss_is_nearer;
    lp_likeness likeness; /* of the hit's page */
    const char *place;    /* of the nearer; NULL if this page has no recording */
} lp_recollection;

/* `now` has no nodes for a miss. */
lp_recollection lp_recall(lp_states *states, const GPtrArray *recordings, const char *locator,
                          const lp_spot *now);

/* The name of a place first seen in this state. */
char *lp_place_new(lp_states *states, const char *page);
bool lp_place_is_on_route(const char *place, const lp_sketch *sketch);

/* The page of a spot, if it can be read and has the spot's nodes. */
const lp_page *lp_spot_page(lp_states *states, const lp_spot *spot);

#endif
