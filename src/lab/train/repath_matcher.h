/* The steps of REPATH's training, which its ablation repeats on fewer features. */
#ifndef LP_LAB_TRAIN_REPATH_MATCHER_H
#define LP_LAB_TRAIN_REPATH_MATCHER_H

#include "lab/train/boost.h"
#include "lab/train/training.h"

typedef struct {
    lp_case_outcome outcome;
    int fold;
    guint count;
    float *rows;
    int *places; /* of each candidate among the answers, or -1 */
} lp_repath_sample;

/* The lp_repath_sample of about this many cases of each site, or of all for INFINITY. */
GArray *lp_repath_samples(const lp_training *training, double cases_per_site, lp_trained *trained,
                          lp_error *err);

lp_rows *lp_repath_rows_without(const GArray *samples, int fold);

/* As published. */
lp_boost_settings lp_repath_settings(uint32_t seed);

lp_case_outcome lp_repath_predict(const lp_forest *ranker, const lp_repath_sample *at);

#endif
