/* The forms in which tables are written. A word stays text in each of them. */
#ifndef LP_LAB_MEASURE_TABLE_FORMATS_H
#define LP_LAB_MEASURE_TABLE_FORMATS_H

#include "base/json.h"
#include "lab/measure/table.h"

void lp_table_write_text(const lp_table *table, GString *out);
void lp_table_write_markdown(const lp_table *table, GString *out);
void lp_table_write_html(const lp_table *table, GString *out);
void lp_table_write_csv(const lp_table *table, GString *out);

/* {"KEY": [{"COLUMN": value, ...}, ...], ...} */
json_object *lp_tables_json(const GPtrArray *tables);

#endif
