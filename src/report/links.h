/* The results of `limpet links` in each output format, and back from JSON lines. */
#ifndef LP_REPORT_LINKS_H
#define LP_REPORT_LINKS_H

#include "links/content/link.h"

#include <stdio.h>

typedef struct {
    const GPtrArray *results; /* lp_link_result * */
    size_t counts[LP_LINK_STATUSES];
    size_t known, failing; /* findings that the baseline lists, and those that fail the run */
    bool verbose;          /* list the unverified links too */
    bool fails_on_suspect;
} lp_link_report;

typedef void lp_link_writer(const lp_link_report *report, FILE *out);

/* NULL is the terminal's format. */
lp_link_writer *lp_link_writer_named(const char *format, lp_error *err);

lp_link_report lp_link_report_of(const GPtrArray *results, bool verbose, bool fails_on_suspect);

bool lp_link_report_fails_on(const lp_link_report *report, const lp_link_result *link);
bool lp_link_report_lists(const lp_link_report *report, const lp_link_result *link);

/* For other programs. In links_for_tools.c. */
lp_link_writer lp_write_lychee_json, lp_write_github_annotations, lp_write_sarif;

/* Adds the results in a file of JSON lines, with their texts in `strings`. In links_merge.c. */
bool lp_link_results_read(const char *path, GPtrArray *results, GStringChunk *strings,
                          lp_error *err);
void lp_link_results_sort(GPtrArray *results);

#endif
