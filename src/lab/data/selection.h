/* The pairs that an evaluation is about. */
#ifndef LP_LAB_DATA_SELECTION_H
#define LP_LAB_DATA_SELECTION_H

#include "lab/data/dataset.h"

typedef struct {
    const char *root, *folder, *site; /* interned */
} lp_pair_source;

/* The lp_pair_source of the pairs in `roots` that `wanted` names: each entry is "all", a group of
 * the split file, a site or a pair, in any case. `split` and `wanted` may be NULL. With nothing
 * wanted, it is the group `usual`, which a split file must have, or all without one. */
GArray *lp_select_pairs(char **roots, const char *split, char **wanted, const char *usual,
                        lp_error *err);

#endif
