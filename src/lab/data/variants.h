/* More training pairs from one: what users bring and labelled data lacks. That is tiny pages, bare
 * markup, no geometry, no whole old page, renamed identifiers, and above all elements that are gone
 * while something else stands in their place. */
#ifndef LP_LAB_DATA_VARIANTS_H
#define LP_LAB_DATA_VARIANTS_H

#include "lab/data/dataset.h"
#include "lab/data/wordings.h"

/* A random variant, which may have no cases. The same seed gives the same one. */
lp_pair *lp_pair_vary(const lp_pair *pair, const lp_wordings *wordings, uint32_t seed);

#endif
