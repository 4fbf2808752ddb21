/* Where the tables of `limpet eval` go. */
#ifndef LP_LAB_COMMANDS_EVAL_OUTPUT_H
#define LP_LAB_COMMANDS_EVAL_OUTPUT_H

#include "lab/measure/table.h"

#define LP_EVAL_FORMATS "text markdown csv json"

/* Prints the tables whose keys are among the words of `wanted`, or with "all" each that is not raw.
 * `format` may be NULL. */
bool lp_eval_print(const GPtrArray *tables, const char *wanted, const char *format, lp_error *err);

/* Writes KEY.csv for each table, and all of them as results.json, results.md and results.html. */
bool lp_eval_save(const GPtrArray *tables, const char *folder, lp_error *err);

#endif
