/* Shows finds to a run through capture.js, and fetches the elements of a heal, whichever way the
 * script travels. */
#ifndef LP_WITNESS_H
#define LP_WITNESS_H

#include "heal/run.h"

/* A doubtful heal may be a placeholder, so the real element first gets this long to arrive. */
enum { LP_PATIENCE_MS = 4000 };

typedef struct {
    lp_run *run;
    void *data;
    /* Runs capture.js, and returns its result or NULL. */
    json_object *(*call)(void *data, json_object *request);
    bool only_repeats; /* make no heal that this run has not made before */
    bool has_waited;   /* the page has had its time to load */
    bool typed_secret; /* set from capture.js, where it answers */
    /* If set, hits are judged on a thread that is put here. The finds must last until its join. */
    GThread **background;
} lp_witness;

/* A Find of capture.js. Both `scope` and `elements` may be NULL. */
json_object *lp_witness_describe(const lp_find *find, json_object *scope, json_object *elements);

/* `described` has one item for each find. If the last one `missed`, returns the elements that heal
 * it, or NULL. */
json_object *lp_witness_show(lp_witness *witness, const lp_find *const *finds,
                             json_object *const *described, size_t count, bool missed);

#endif
