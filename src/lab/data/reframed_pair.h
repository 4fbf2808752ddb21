/* A pair whose new page was built again in another framework: what it says stays, and little else.
 */
#ifndef LP_LAB_DATA_REFRAMED_PAIR_H
#define LP_LAB_DATA_REFRAMED_PAIR_H

#include "lab/data/dataset.h"
#include "lab/data/wordings.h"

/* Cases that have no words to be known by are left out. Neither page may be a list. */
lp_pair *lp_pair_reframe(const lp_pair *pair, const lp_wordings *wordings, GRand *random);

#endif
