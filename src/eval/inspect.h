#ifndef LP_INSPECT_H
#define LP_INSPECT_H

#include "eval/selection.h"
#include "eval/table.h"

/* Reads every pair, and adds a table of what each holds. */
bool lp_inspect_pairs(lp_html_parser *parser, const GArray *sources, GPtrArray *tables,
                      lp_error *err);

#endif
