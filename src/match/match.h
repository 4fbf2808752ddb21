/* Finds an old page's elements on a new page, or refuses. No I/O happens here, so the proxy, the
 * command line, training and evaluation all get the same answers. */
#ifndef LP_MATCH_MATCH_H
#define LP_MATCH_MATCH_H

#include "locator/query/locator.h"
#include "locator/write/kept_conditions.h"

/* limpet.h declares the matcher and the comparison. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_matcher, lp_matcher_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_comparison, lp_comparison_free)

/* What the test does with the element, which sets how much may change about it. */
typedef enum {
    LP_USE_UNKNOWN,
    LP_USE_PRESENCE, /* only that it is there, or how many: the locator is the whole assertion */
    LP_USE_READ,     /* its text or an attribute, which the test checks itself */
    LP_USE_ACTION,   /* a click, or typing */
} lp_element_use;

/* What came after this step when the test was recorded, by which a wrong answer would show. */
typedef enum {
    LP_NOTHING_FOLLOWS, /* or that is not known */
    LP_STEPS_FOLLOW,    /* the test's own check of it, or what an action brought up */
    LP_EFFECT_FOLLOWS,  /* an action's request or navigation, so a wrong one may do harm */
} lp_follow_up;

typedef struct {
    const lp_node *targets; /* what the locator found on the old page, in order; at least one */
    size_t target_count;
    bool wants_list;   /* every member of the list is wanted, however many there are now */
    lp_node old_scope; /* where the search started: LP_ROOT, an element or a shadow root */
    lp_node new_scope; /* candidates are below this node, in its tree */
    const lp_conditions *conditions; /* of the locator; or NULL */
    lp_element_use use;
    lp_follow_up follow_up;
    bool pierces;  /* candidates may also be in shadow roots below the scope */
    lp_node named; /* what the locator finds in a part that was out of sight; or LP_ROOT */
} lp_query;

typedef struct {
    lp_node node;
    double score;
} lp_candidate;

typedef struct {
    lp_verdict verdict;
    double confidence;  /* that a heal to the best candidate is right, from 0 to 1 */
    GArray *candidates; /* lp_candidate, best first, under any verdict; may be empty */
    GArray *elements;   /* lp_node in document order: the answer. Empty unless LP_FOUND. */
    char *reason;       /* for a person: the evidence for a match, or the cause of a refusal */
    char *runner_up;    /* of a match: the next best and its score, in a few words; or NULL */
    bool
        looks_changed; /* a person would see a difference, so it may only stand in for the target */
    bool drops_class;  /* see lp_claim */
    bool is_on_trial;  /* found, but it stands only if what follows confirms it */
    lp_kept_conditions *kept; /* of a match: for the suggestion; or NULL */
} lp_match;

lp_match *lp_comparison_match(lp_comparison *comparison, const lp_query *query);
/* The reason, and then the runner-up. */
char *lp_match_explanation(const lp_match *match);
void lp_match_free(lp_match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_match, lp_match_free)

#endif
