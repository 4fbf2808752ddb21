/* Looking for an element where a person would: in a new frame, or behind a menu, tab, disclosure or
 * drawer. A search lasts for one wait. It goes by errands, which the transport runs in the page
 * before it looks again, and it closes what it opened in vain. */
#ifndef LP_HEAL_SEARCH_H
#define LP_HEAL_SEARCH_H

#include "heal/judge.h"

typedef enum {
    LP_NO_ERRAND,
    LP_LOOK_AGAIN,
    LP_LOOK_IN_FRAMES,
    LP_OPEN_IT,
    LP_CLOSE_IT,
    LP_DISMISS_IT,
} lp_errand_kind;

typedef struct {
    lp_errand_kind kind;
    lp_node node;
    int depth;     /* how many things stay open beneath it */
    bool is_guess; /* nothing shows that the application changed here */
    lp_lead *step; /* or NULL */
    char *place;   /* names the opener among those that were tried, or NULL */
} lp_errand;

void lp_errand_clear(lp_errand *errand);

/* For capture.js, or NULL if it only has to look again. */
json_object *lp_errand_request(const lp_errand *errand);

lp_search *lp_search_new(void);
void lp_search_free(lp_search *search);

/* These three take a NULL search too. */

/* Adds what the next look needs to a request for capture.js. */
void lp_search_prepare(const lp_search *search, json_object *request);
/* Whether limpet has something open or dismissed, so that the page is not the suite's own. */
bool lp_search_has_acted(const lp_search *search);
/* Gives the observation the recordings that the search began with, and what the locator names.
 * False if the search is not under way. */
bool lp_search_resume(const lp_search *search, lp_observation *c);

/* What to do about the finding. With no errand it stands, and has got the search's steps or story.
 */
lp_errand lp_search_next(lp_search *search, const lp_observation *c, const lp_judgement *judgement,
                         lp_finding *finding);

/* The errand was run. */
void lp_search_note(lp_search *search, lp_errand *errand);

#endif
