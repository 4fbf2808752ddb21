/* A page or a part of one as a bag of words and markup, to tell which recording it is most like. */
#ifndef LP_SKETCH_H
#define LP_SKETCH_H

#include "page/page.h"

typedef struct lp_sketch lp_sketch;

/* Of `scope` and all below it. */
lp_sketch *lp_sketch_new(const lp_page *page, lp_node scope);
void lp_sketch_free(lp_sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_sketch, lp_sketch_free)

/* How many features one has and the other lacks. A change that `now` has against two recordings
 * alike adds the same to both distances, so a redesign does not decide between them. */
int lp_sketch_distance(const lp_sketch *a, const lp_sketch *b);

/* The part of that distance which a miss implies: the attribute values of `elements` that the
 * locator's text names and `now` has lost. */
int lp_sketch_implied_distance(const lp_sketch *then, const lp_page *page, const GArray *elements,
                               const char *locator, const lp_sketch *now);

/* The share of words in common, from 0 to 1. It is 1 where neither has any. */
double lp_sketch_shared_words(const lp_sketch *a, const lp_sketch *b);

typedef enum {
    LP_OTHER_PAGE,
    LP_CHANGED_PAGE, /* the same, perhaps, but its heading or most of its words differ */
    LP_SAME_PAGE,
} lp_likeness;

lp_likeness lp_sketch_likeness(const lp_sketch *a, const lp_sketch *b);

/* A hash of the URL's path, without the parts that look like ids. */
uint32_t lp_sketch_route(const lp_sketch *sketch);

/* The page's main heading, else its title, else "". */
const char *lp_sketch_heading(const lp_sketch *sketch);

#endif
