/* Changes to what elements say, for training.
 *
 * An element stays present when its caption or icon gives way to one of the same meaning, whatever
 * becomes of its id; when it keeps its address, whatever it now says; and when it shows another
 * value. It is gone when both its meaning and its identifiers change. */
#ifndef LP_LAB_DATA_REWORDED_PAIR_H
#define LP_LAB_DATA_REWORDED_PAIR_H

#include "lab/data/dataset.h"
#include "lab/data/wordings.h"

/* A copy in which about this share of the cases that allow it are changed. Both pages are trees. */
lp_pair *lp_pair_reword(const lp_pair *pair, const lp_wordings *wordings, GRand *random,
                        double share);

#endif
