/* A labelled pair on disk, made by changing a page. */
#ifndef LP_LAB_DATA_MUTATED_PAIR_H
#define LP_LAB_DATA_MUTATED_PAIR_H

#include "lab/mutate/mutate.h"

enum { LP_UNCHOSEN = -1 };

typedef struct {
    int kind, relation; /* the second may be LP_UNCHOSEN */
} lp_change_request;

typedef struct {
    lp_html_parser *parser;
    const lp_page *page;
    GArray *targets; /* those named, or else all */
    bool has_named_targets;
    GArray *requests; /* none for a release */
    double strength;  /* negative for none */
    GRand *random;
} lp_mutation_plan;

/* Labels are paths, so HTML will do only if it parses back to the same tree. NULL otherwise. */
GString *lp_faithful_html(lp_html_parser *parser, const lp_page *page);

/* Without `old_html`, both pages are written as snapshots. */
bool lp_mutated_pair_write(const lp_mutation_plan *job, const GString *old_html, const char *folder,
                           lp_error *err);

#endif
