/* A fragility map as text, as JSON lines, and as a page. */
#ifndef LP_LAB_MEASURE_FRAGILITY_REPORT_H
#define LP_LAB_MEASURE_FRAGILITY_REPORT_H

#include "lab/measure/fragility.h"

void lp_fragility_print_text(const lp_fragility *map);
void lp_fragility_print_jsonl(const lp_fragility *map);
GString *lp_fragility_html(const lp_fragility *map, const char *source);

#endif
