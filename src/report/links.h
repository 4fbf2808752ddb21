/* The results of `limpet links` in each output format, and back from JSON lines. */
#ifndef LP_REPORT_LINKS_H
#define LP_REPORT_LINKS_H

#include "links/content/link.h"

#include <stdio.h>

typedef struct {
    const GPtrArray *results; /* lp_link_result * */
    size_t counts[LP_LINK_STATUSES];
    bool verbose; /* list the unverified links too */
} lp_link_report;

typedef void lp_link_writer(const lp_link_report *report, FILE *out);

/* NULL is the terminal's format. */
lp_link_writer *lp_link_writer_named(const char *format, lp_error *err);

lp_link_report lp_link_report_of(const GPtrArray *results, bool verbose);

/* Adds the results in a file of JSON lines, with their texts in `strings`. In links_merge.c. */
bool lp_link_results_read(const char *path, GPtrArray *results, GStringChunk *strings,
                          lp_error *err);
void lp_link_results_sort(GPtrArray *results);

#endif
