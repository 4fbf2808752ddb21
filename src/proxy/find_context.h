/* How a session came by its elements and its current frame, which names a find's context.
 * One thread at a time. */
#ifndef LP_PROXY_FIND_CONTEXT_H
#define LP_PROXY_FIND_CONTEXT_H

#include "heal/find.h"

typedef struct lp_find_context lp_find_context;

lp_find_context *lp_find_context_new(void);
void lp_find_context_free(lp_find_context *find_context);

/* A find from the element or shadow root `parent`, or from the top if that is NULL. The strings of
 * `model` are copied. Its `context`, if any, stands for the session's current frame. */
lp_find *lp_find_context_new_find(lp_find_context *find_context, const lp_find *model,
                                  const char *parent);

/* How the session came by an element. */
typedef struct {
    lp_find *find;
    size_t position;     /* among the find's elements */
    json_object *scope;  /* the reference that the find started from, or NULL */
    json_object *frames; /* for a heal into new frames: their references, outermost first */
    char *successor;     /* the element that gets its commands since one failed, or NULL */
    bool is_shadow_root;
    enum { LP_NOT_PROBED, LP_PLAIN_FIELD, LP_SECRET_FIELD } secrecy;
} lp_origin;

/* Copies all but `successor`. */
void lp_find_context_remember(lp_find_context *find_context, const char *element, lp_origin from);
void lp_find_context_remember_shadow_root(lp_find_context *find_context, const char *root,
                                          const char *host);

/* NULL if no find gave the element. It lasts until the next one is remembered. */
lp_origin *lp_find_context_origin(const lp_find_context *find_context, const char *element);

/* `id` is that of the Switch To Frame command: an element, a number, or NULL for the top. */
void lp_find_context_enter_frame(lp_find_context *find_context, json_object *id);
void lp_find_context_leave_frame(lp_find_context *find_context);

/* For a find that is made again. */
uint64_t lp_find_context_wait(const lp_find_context *find_context);

/* The suite did something, so later finds belong to another wait. */
void lp_find_context_end_wait(lp_find_context *find_context);

#endif
