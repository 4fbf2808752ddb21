/* Where a small picture lies in a large one, by zero-mean normalised cross-correlation in colour.
 * Every place is tried at a coarse scale, and the best are followed down to single pixels. */
#ifndef LP_LAB_BASELINES_CORRELATION_H
#define LP_LAB_BASELINES_CORRELATION_H

#include "lab/baselines/picture.h"

typedef struct {
    int x, y; /* of the top left corner */
    double correlation;
} lp_peak;

/* `scales` starts with the large picture alone, and keeps the halved ones that are added to it.
 * Returns lp_peak, best first; none if the patch does not fit. */
GArray *lp_find_patch(GPtrArray *scales, const lp_picture *patch);

#endif
