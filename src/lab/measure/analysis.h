/* The tables that are worked out from an evaluation's records. */
#ifndef LP_LAB_MEASURE_ANALYSIS_H
#define LP_LAB_MEASURE_ANALYSIS_H

#include "lab/measure/measures.h"
#include "lab/measure/statistics.h"

/* "summary" and "comparisons". In each set, the first matcher is compared with the others. */
void lp_tabulate_comparisons(const lp_records *records, lp_resampling resampling,
                             GPtrArray *tables);

/* "ranking", "accepting", "sites" and "kinds". */
void lp_tabulate_accuracy(const lp_records *records, GPtrArray *tables);

typedef struct {
    double first, last, step;   /* of the sweep */
    double precision, coverage; /* the least of each */
    double threshold;           /* to take in place of the sweep's choice; or NaN */
} lp_calibration;

/* For the trained matchers: "sweep", on their out-of-fold predictions alone, "thresholds" and
 * "reliability". For all: "curves", of precision against coverage. */
void lp_tabulate_calibration(const lp_records *records, const lp_calibration *calibration,
                             GPtrArray *tables);

/* "times" and "profile". */
void lp_tabulate_times(const lp_records *records, GPtrArray *tables);

/* Milliseconds a query, over the repeats of one protocol. NaN where there are too few. */
typedef struct {
    double mean, deviation, wall;
} lp_pace;

lp_pace lp_pace_of(const lp_records *records, const char *set, const char *matcher,
                   const char *protocol);

#endif
