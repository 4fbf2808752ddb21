/* Intervals and tests for comparing matchers on the same cases. */
#ifndef LP_LAB_MEASURE_STATISTICS_H
#define LP_LAB_MEASURE_STATISTICS_H

#include "base/error.h"

/* What is drawn as a whole: one case, or all the cases of a site. */
typedef struct {
    double sum, count;
} lp_cluster;

typedef struct {
    double low, high;
} lp_interval;

typedef struct {
    int draws;
    uint32_t seed;
} lp_resampling;

/* The 95% percentile interval of the mean; NaN for fewer than two clusters. Sums of differences
 * give a paired interval. The same seed draws the same places for every matcher. */
lp_interval lp_bootstrap(const GArray *clusters, lp_resampling resampling);

/* The exact two-sided p-value, from the cases that only one of two matchers got right. */
double lp_mcnemar(int only_first, int only_second);

/* Holm's step-down correction of the p-value at `index` in its family. */
double lp_holm(const double *family, size_t count, size_t index);

#endif
