/* Grows a forest with XGBoost. The same rows and settings give the same forest. */
#ifndef LP_LAB_TRAIN_BOOST_H
#define LP_LAB_TRAIN_BOOST_H

#include "match/forest.h"

typedef struct {
    size_t width;
    GArray *values, *labels, *weights; /* float */
    GArray *group_ends;                /* guint; for ranking */
} lp_rows;

lp_rows *lp_rows_new(size_t width);
void lp_rows_add(lp_rows *rows, const float *values, float label, float weight);
void lp_rows_free(lp_rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_rows, lp_rows_free)

typedef struct {
    const char *name;
    const char *const *features;
    const int *directions; /* or NULL */
    bool ranks;            /* LambdaRank within groups; otherwise log-odds of the label */
    int trees, depth, bins;
    double rate, least_weight, l1, l2, row_share, feature_share;
    uint32_t seed;
    double *gains; /* or NULL: each feature's splits add their gain here */
} lp_boost_settings;

/* Fails with LP_E_UNSUPPORTED in a build without XGBoost. */
lp_forest *lp_boost(const lp_rows *rows, const lp_boost_settings *settings, lp_error *err);

/* Makes the forest's score `scale` times what it was, plus `shift`. Leaves keep four digits. */
void lp_forest_rescale(lp_forest *forest, double scale, double shift);

#endif
