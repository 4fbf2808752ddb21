/* The traits that come from one element's attributes. */
#ifndef LP_MATCH_FEATURES_TRAITS_H
#define LP_MATCH_FEATURES_TRAITS_H

#include "match/features/profile.h"

void lp_traits_read(const lp_page *page, lp_lexicon *lexicon, lp_element *element);

/* The part of a page that the element says it is, by its tag, role, id or class. Or NULL. */
const lp_phrase *lp_traits_zone(const lp_page *page, lp_lexicon *lexicon,
                                const lp_element *element);

/* The element's x-test-hook-* attribute, whose name is the hook. NULL if it has none. */
const char *lp_traits_hook(const lp_page *page, lp_node element);

#endif
