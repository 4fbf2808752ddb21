/* What the caption model says of a target's candidates. One answer costs about as much as all other
 * features of a candidate, so it is asked only where spelling leaves the question open. The other
 * candidates get NaN. */
#ifndef LP_MATCH_FEATURES_MEANING_FEATURES_H
#define LP_MATCH_FEATURES_MEANING_FEATURES_H

#include "match/features/shortlist.h"

/* The evidence must have its other features already. */
void lp_features_of_meaning(lp_study *study, const lp_element *target, lp_evidence *evidence);

#endif
