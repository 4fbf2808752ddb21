/* Shows finds to a run through capture.js, and fetches the elements of a heal, whichever way the
 * script travels. */
#ifndef LP_HEAL_OBSERVE_H
#define LP_HEAL_OBSERVE_H

#include "heal/waiting.h"

typedef struct {
    lp_run *run;
    void *data;
    /* Runs capture.js, and returns its result or NULL. */
    json_object *(*call)(void *data, json_object *request);
    bool only_repeats; /* make no heal that this run has not made before */
    lp_client_waiting client;
    int waited_ms; /* by the driver, before it reported the miss */
    /* Fetches elements that are `frames` deep, given the outermost frame. NULL if it cannot. */
    json_object *(*descend)(void *data, json_object *frame, int frames, size_t count);
    bool is_behind_widget; /* set as by lp_heal_is_behind_widget */
    /* If set, hits are judged on a thread that is put here. The finds must last until its join. */
    GThread **background;
} lp_observer;

/* A Find of capture.js. Both `scope` and `elements` may be NULL. */
json_object *lp_observe_describe_find(const lp_find *find, json_object *scope,
                                      json_object *elements);

/* `described` has one item for each find. If the last one `missed`, returns the elements that heal
 * it, or NULL. */
json_object *lp_observe_finds(lp_observer *observer, const lp_find *const *finds,
                              json_object *const *described, size_t count, bool missed);

#endif
