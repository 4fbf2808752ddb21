/* A page or a part of one as a bag of words and markup, to tell which recording it is most like. */
#ifndef LP_RECALL_PAGE_FINGERPRINT_H
#define LP_RECALL_PAGE_FINGERPRINT_H

#include "page/page.h"

typedef struct lp_fingerprint lp_fingerprint;

/* Of `scope` and all below it. Only that of LP_ROOT has a likeness, shape, route and heading. */
lp_fingerprint *lp_fingerprint_new(const lp_page *page, lp_node scope);
void lp_fingerprint_free(lp_fingerprint *fingerprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_fingerprint, lp_fingerprint_free)

/* How many features one has and the other lacks. A change that `now` has against two recordings
 * alike adds the same to both distances, so a redesign does not decide between them. */
int lp_fingerprint_distance(const lp_fingerprint *a, const lp_fingerprint *b);

/* The part of that distance which a miss implies: the attribute values of `elements` that the
 * locator's text names and `now` has lost. */
int lp_fingerprint_implied_distance(const lp_fingerprint *then, const lp_page *page,
                                    const GArray *elements, const char *locator,
                                    const lp_fingerprint *now);

/* The share of words in common, from 0 to 1. It is 1 where neither has any. */
double lp_fingerprint_shared_words(const lp_fingerprint *a, const lp_fingerprint *b);

typedef enum {
    LP_OTHER_PAGE,
    LP_RENAMED_PAGE, /* its heading and its route differ, and its content stayed */
    LP_CHANGED_PAGE, /* the same, perhaps, but its heading or most of its words differ */
    LP_SAME_PAGE,
} lp_page_likeness;

/* Of two whole pages. `status_differs` if just one of them came with an HTTP error status. */
lp_page_likeness lp_fingerprint_likeness(const lp_fingerprint *then, const lp_fingerprint *now,
                                         bool status_differs);

bool lp_fingerprint_asks_password(const lp_fingerprint *fingerprint);
/* Of pages on two routes: whether they are two screens of one site, and not two records. */
bool lp_fingerprint_is_beside(const lp_fingerprint *then, const lp_fingerprint *now);
/* The weaker test of content, for a page that a test reached by the same steps. */
bool lp_fingerprint_keeps_content(const lp_fingerprint *then, const lp_fingerprint *now);

/* A hash of the tags, classes and words in their order. It leaves out numbers, so that it stays the
 * same while a clock ticks. */
uint32_t lp_fingerprint_shape(const lp_fingerprint *fingerprint);

/* A hash of the URL's path, without the parts that look like ids. */
uint32_t lp_fingerprint_route(const lp_fingerprint *fingerprint);

/* The page's main heading, else its title, else "". */
const char *lp_fingerprint_heading(const lp_fingerprint *fingerprint);

#endif
