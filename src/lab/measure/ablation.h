/* Which of REPATH's features its accuracy rests on. */
#ifndef LP_LAB_MEASURE_ABLATION_H
#define LP_LAB_MEASURE_ABLATION_H

#include "lab/measure/table.h"
#include "lab/train/training.h"

/* Adds REPATH's importance by gain as the tables "groups" and "features", and the table "ablation":
 * its ranker trained on each of the 31 combinations of its five feature groups. It is measured on
 * `test_sources`, or if that is NULL on each fold of the training sites in turn. */
bool lp_tabulate_ablation(const lp_training *training, const GArray *test_sources,
                          GPtrArray *tables, lp_error *err);

#endif
