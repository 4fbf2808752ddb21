/* Finds an old page's elements on a new page, or refuses. No I/O happens here, so the proxy, the
 * command line, training and evaluation all get the same answers. */
#ifndef LP_MATCH_MATCH_H
#define LP_MATCH_MATCH_H

#include "locator/query/locator.h"

/* limpet.h declares the matcher and the comparison. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_matcher, lp_matcher_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_comparison, lp_comparison_free)

typedef struct {
    const lp_node *targets; /* what the locator found on the old page, in order; at least one */
    size_t target_count;
    bool wants_list;           /* every member of the list is wanted, however many there are now */
    lp_node old_scope;         /* where the search started: LP_ROOT, an element or a shadow root */
    lp_node new_scope;         /* candidates are below this node, in its tree */
    const lp_locator *locator; /* or NULL. Its wording may be an assertion. */
    bool acted_on;             /* the recorded test clicked the target or typed into it */
} lp_query;

typedef struct {
    lp_node node;
    double score;
} lp_candidate;

typedef struct {
    lp_verdict verdict;
    double confidence;  /* that the best candidate is the target, from 0 to 1 */
    GArray *candidates; /* lp_candidate, best first, under any verdict; may be empty */
    GArray *elements;   /* lp_node in document order: the answer. Empty unless LP_FOUND. */
    char *reason;       /* for a person: the evidence for a match, or the cause of a refusal */
} lp_match;

lp_match *lp_comparison_match(lp_comparison *comparison, const lp_query *query);
void lp_match_free(lp_match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_match, lp_match_free)

#endif
