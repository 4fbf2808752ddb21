/* An evaluation as one HTML page, with no script and nothing to fetch. */
#ifndef LP_LAB_MEASURE_PLOTS_H
#define LP_LAB_MEASURE_PLOTS_H

#include "lab/measure/table.h"

/* All tables but the raw ones. If there is a summary, each of its sets gets plots of accuracy, of
 * precision against coverage, and of accuracy against time. */
GString *lp_results_page(const GPtrArray *tables);

#endif
