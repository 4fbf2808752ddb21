/* The measures of ranking and of accepting. An "end to end" share is of all present elements, and a
 * "conditional" one is of those that the matcher had among its candidates. */
#ifndef LP_LAB_MEASURE_MEASURES_H
#define LP_LAB_MEASURE_MEASURES_H

#include "lab/measure/records.h"

typedef struct {
    lp_tally tally;
    int listed, accepted_present, accepted_listed;
    int in_three, in_five;
    double reciprocal_ranks, gains_in_five;
} lp_measures;

void lp_measures_add(lp_measures *measures, const lp_case_outcome *outcome);

/* Of lp_prediction, accepted by their verdicts if the threshold is NaN, and otherwise by it. */
lp_measures lp_measures_of(const GPtrArray *predictions, double threshold);

/* NaN of nothing. */
double lp_share(double part, double whole);

/* Right heals among all heals, those of gone elements included. */
double lp_precision(const lp_measures *measures);

/* Present elements that got an accepted answer, right or not. */
double lp_coverage(const lp_measures *measures);

// clang-format off
#define LP_RANKING_COLUMNS \
    LP_COLUMN(present, COUNT), {"candidate_recall", "listed", LP_SHARE}, \
    {"top1", "top-1", LP_SHARE}, {"mrr", "MRR", LP_SHARE}, {"hit3", "Hit@3", LP_SHARE}, \
    {"hit5", "Hit@5", LP_SHARE}, {"ndcg5", "NDCG@5", LP_SHARE}, \
    {"conditional_top1", "c. top-1", LP_SHARE}, {"conditional_mrr", "c. MRR", LP_SHARE}, \
    {"conditional_hit3", "c. Hit@3", LP_SHARE}, {"conditional_hit5", "c. Hit@5", LP_SHARE}, \
    {"conditional_ndcg5", "c. NDCG@5", LP_SHARE}

#define LP_ACCEPTING_COLUMNS \
    LP_COLUMN(accepted, COUNT), LP_COLUMN(right, COUNT), LP_COLUMN(precision, SHARE), \
    LP_COLUMN(coverage, SHARE), LP_COLUMN(recall, SHARE), {"f1", "F1", LP_SHARE}, \
    {"conditional_coverage", "c. coverage", LP_SHARE}, {"conditional_recall", "c. recall", LP_SHARE}, \
    {"conditional_f1", "c. F1", LP_SHARE}, LP_COLUMN(gone, COUNT), \
    {"gone_healed", "gone healed", LP_SHARE}
// clang-format on

/* These fill those columns. */
void lp_table_ranking(lp_table *table, const lp_measures *measures);
void lp_table_accepting(lp_table *table, const lp_measures *measures);

#endif
