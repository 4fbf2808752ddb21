/* Runs matchers on labelled pairs, and times them by REPATH's two protocols.
 *
 * Amortised: the matcher and its encoder are loaded; the clock covers loading a pair's pages, what
 * its queries share, the queries and the release. Cold: each query pays for all of that alone, and
 * for opening the matcher. Each repeat starts with an empty cache of embeddings. */
#ifndef LP_LAB_MEASURE_TRIAL_H
#define LP_LAB_MEASURE_TRIAL_H

#include "lab/data/selection.h"
#include "lab/measure/folds.h"
#include "lab/measure/records.h"
#include "match/method.h"

/* The default matcher with the language model as its tie-breaker. */
#define LP_ADVISED_DEFAULT "default+llm"

typedef struct {
    const GArray *sources;
    lp_html_parser *parser;
    const GPtrArray *models;   /* from lp_folds_load */
    const char *encoder;       /* as for lp_matcher_open_encoders */
    const lp_adviser *adviser; /* or NULL */
    int repeats;
    int cold_cases; /* of each pair, evenly spread */
    void (*progress)(void *data, const char *step, size_t done, size_t total);
    void *progress_data;
    GPtrArray *notes; /* gets lines for the user */
} lp_trial;

/* Runs the named matchers, or with NULL all that can run. A matcher skips the pairs that lack what
 * it needs, and the trial says so. */
bool lp_trial_run(const lp_trial *trial, char **matchers, lp_records *records, lp_error *err);

#endif
