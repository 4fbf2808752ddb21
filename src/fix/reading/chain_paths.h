/* The Playwright locators that a suite can build. A chain may continue a variable, a field, a
 * getter, a method or a parameter, so one statement's chain may be the end of several paths. */
#ifndef LP_FIX_READING_CHAIN_PATHS_H
#define LP_FIX_READING_CHAIN_PATHS_H

#include "fix/reading/path_steps.h"

/* What a chain's first call is made on. A frame is here one such as page.frame('a') gives. */
typedef enum { LP_FROM_UNKNOWN, LP_FROM_PAGE, LP_FROM_FRAME } lp_path_origin;

typedef struct {
    GPtrArray *steps; /* lp_path_step, borrowed */
    lp_mention end;   /* the first call of the chain that it ends in, or the cell */
    lp_path_origin origin;
} lp_chain_path;

typedef struct lp_chain_paths lp_chain_paths;

/* Of the JavaScript, Python, Java and Robot Framework among the lp_source. */
lp_chain_paths *lp_chain_paths_find(const GPtrArray *sources, const lp_names *names);
/* Of a chain as String(locator) prints it: one, or none if it is not a chain of known methods. */
lp_chain_paths *lp_chain_paths_parse(const char *text);
void lp_chain_paths_free(lp_chain_paths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_chain_paths, lp_chain_paths_free)

/* Each lp_chain_path that is a whole locator, or that of a frame. */
const GPtrArray *lp_chain_paths_all(const lp_chain_paths *paths);

static inline const lp_path_step *lp_path_step_at(const lp_chain_path *path, guint index)
{
    return path->steps->pdata[index];
}

#endif
