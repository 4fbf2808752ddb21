/* Pairs in the layout of UITestFix (Lin, Wen and Gao, 2023), which REPATH reads. A page is rebuilt
 * from its element records, so it has the geometry and visibility that its labellers saw. */
#ifndef LP_LAB_DATA_UITESTFIX_H
#define LP_LAB_DATA_UITESTFIX_H

#include "lab/data/dataset.h"

#define LP_UITESTFIX_LABELS "result/result.json"

/* `side` is "old" or "new". */
lp_page *lp_uitestfix_load_page(const char *folder, const char *side, lp_error *err);

/* REPATH's rule: each entry of matchMap whose old group exists and is no container. Any member of
 * the labelled group is right. */
bool lp_uitestfix_add_cases(lp_pair *pair, const char *folder, lp_error *err);

#endif
