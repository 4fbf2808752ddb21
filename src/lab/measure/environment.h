/* The machine and build that a measurement ran on. */
#ifndef LP_LAB_MEASURE_ENVIRONMENT_H
#define LP_LAB_MEASURE_ENVIRONMENT_H

#include "lab/measure/table.h"

/* Adds the table "environment": what someone needs to repeat a measurement. It has no name of the
 * machine or its user, since results get published. */
lp_table *lp_tabulate_environment(GPtrArray *tables);

/* Adds a row to it. */
void lp_environment_add(lp_table *table, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
