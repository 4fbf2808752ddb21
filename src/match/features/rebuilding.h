/* Whether a release built a page, or a part of it, anew. Its classes show that: a bug or another
 * state leaves the style sheets as they were, and a new framework or component replaces them. */
#ifndef LP_MATCH_FEATURES_REBUILDING_H
#define LP_MATCH_FEATURES_REBUILDING_H

#include "page/page.h"

typedef struct lp_rebuilding lp_rebuilding;

/* Linear in the size of the pages and their styles. The pages must outlive it. */
lp_rebuilding *lp_rebuilding_new(const lp_page *old_page, const lp_page *new_page);
void lp_rebuilding_free(lp_rebuilding *rebuilding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_rebuilding, lp_rebuilding_free)

bool lp_rebuilding_is_of_page(const lp_rebuilding *rebuilding);
/* Less than that: the page has given up a good many classes that had rules, for others. */
bool lp_rebuilding_has_begun(const lp_rebuilding *rebuilding);
/* The page, or at least what surrounds these two elements. */
bool lp_rebuilding_is_around(const lp_rebuilding *rebuilding, lp_node old, lp_node new);

#endif
