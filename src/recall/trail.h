/* The way that one test took: which locators it used after which action, whether each found
 * something, on which state, and what each action caused. A passing run's trail is stored, and the
 * next run is held against it. It holds hashes, and no values. One thread at a time. */
#ifndef LP_RECALL_TRAIL_H
#define LP_RECALL_TRAIL_H

#include "store/findings.h"

/* Stores keep these values. */
typedef enum {
    LP_ENDED_IN_HIT = 1,
    LP_ENDED_IN_MISS = 2,
    LP_ALSO_MISSED = 4, /* before it hit */
} lp_step_ending;

/* The uses of one locator that came after one action. A test may pass a step several times. */
typedef struct {
    char *after, *key; /* short keys. `after` is "" at the start and after a navigation. */
    unsigned endings;
    GPtrArray *states, *screens; /* of the last hit of each pass */
    char *from;                  /* the state in which the action before it was made, or "" */
    char *route;                 /* a hash of that on which it was acted on, or "" */
    GHashTable *effects;         /* a hash of a request's or navigation's shape -> that, or "" */
    /* The rest is not stored. */
    bool has_failed;  /* its action */
    lp_finding *heal; /* borrowed; or NULL */
} lp_step;

typedef struct lp_trail lp_trail;

/* Reads what lp_trail_write wrote. NULL, or anything else, gives an empty trail. */
lp_trail *lp_trail_new(const char *text);
void lp_trail_free(lp_trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_trail, lp_trail_free)

/* What this run did not see of a step is taken from `earlier`. */
char *lp_trail_write(lp_trail *trail, const lp_trail *earlier);

/* Walking. A find counts as a hit until it is noted as a miss. These three return the step, or NULL
 * past the limit on steps. `state` and `screen` may be NULL. */
lp_step *lp_trail_start_find(lp_trail *trail, const char *key);
lp_step *lp_trail_note_hit(lp_trail *trail, const char *key, const char *state, const char *screen);
lp_step *lp_trail_note_miss(lp_trail *trail, const char *key);
/* The test clicked or typed into what the locator last found. */
lp_step *lp_trail_note_action(lp_trail *trail, const char *key, bool succeeded);
void lp_trail_note_navigation(lp_trail *trail);
/* Takes the line of head.js, which says what has happened on the page. */
void lp_trail_note_look(lp_trail *trail, json_object *head);
/* A find was made without one, so what the next action causes is not known. */
void lp_trail_note_no_look(lp_trail *trail);
/* Settles the endings. Nothing may be noted afterwards. */
void lp_trail_end(lp_trail *trail);

/* Reading */

const GPtrArray *lp_trail_steps(const lp_trail *trail);
/* The step with the same locator and action before it as one of another trail, or NULL. */
const lp_step *lp_trail_step_like(const lp_trail *trail, const lp_step *other);
/* The step that the locator would be if it were used next on `walked`, or NULL. */
const lp_step *lp_trail_next_step(const lp_trail *trail, const lp_trail *walked, const char *key);
/* The step of the latest action, unless the test has navigated since; or NULL. */
const lp_step *lp_trail_last_action(const lp_trail *trail);
/* The state of the step's latest hit; NULL if there is none, or no step. */
char *lp_step_last_state(const lp_step *step);
/* Whether the page also makes this request by itself, as when it polls. */
bool lp_trail_is_ambient(const lp_trail *trail, const char *effect);

#endif
