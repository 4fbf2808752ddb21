/* What a folder of labelled pairs holds, without running a matcher. */
#ifndef LP_LAB_MEASURE_INSPECT_H
#define LP_LAB_MEASURE_INSPECT_H

#include "lab/data/selection.h"
#include "lab/measure/table.h"

/* Reads every pair, and adds a table of what each holds. */
bool lp_inspect_pairs(lp_html_parser *parser, const GArray *sources, GPtrArray *tables,
                      lp_error *err);

#endif
