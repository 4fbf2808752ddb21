/* How a session came by its elements and its current frame, which names a find's context.
 * One thread at a time. */
#ifndef LP_TRAIL_H
#define LP_TRAIL_H

#include "heal/run.h"

typedef struct lp_trail lp_trail;

lp_trail *lp_trail_new(void);
void lp_trail_free(lp_trail *trail);

/* A find from the element or shadow root `parent`, or from the top if that is NULL. The strings of
 * `model` are copied. */
lp_find *lp_trail_new_find(lp_trail *trail, const lp_find *model, const char *parent);
void lp_find_unref(lp_find *find);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_find, lp_find_unref)

void lp_trail_remember(lp_trail *trail, const char *element, lp_find *find, size_t position);
void lp_trail_remember_shadow_root(lp_trail *trail, const char *root, const char *host);

/* The find that gave the element, or NULL. */
const lp_find *lp_trail_origin(const lp_trail *trail, const char *element);

/* `id` is that of the Switch To Frame command: an element, a number, or NULL for the top. */
void lp_trail_enter_frame(lp_trail *trail, json_object *id);
void lp_trail_leave_frame(lp_trail *trail);

/* The suite did something, so later finds belong to another wait. */
void lp_trail_end_wait(lp_trail *trail);

#endif
