/* The second question of a heal. Identity says which element the old one has become. This says
 * whether what the locator asked for is still true of it, under a new spelling. The burden of proof
 * is on the heal: a change that a person would perceive needs evidence of sameness.
 * docs/claims.md states the rules. Time is linear in the size of the pages. */
#ifndef LP_MATCH_CLAIM_CLAIM_H
#define LP_MATCH_CLAIM_CLAIM_H

#include "match/features/alignment.h"
#include "match/match.h"

typedef struct {
    const char *objection; /* a constant clause about the candidate; NULL if the claim holds */
    const char *doubt; /* the like, where evidence is only lacking and what follows can give it */
    bool is_reworded;  /* one doubt is about its caption */
    GString *differences; /* as "data-status: paid → draft; tag: a → button"; may be empty */
    float belief;         /* that the claim holds, if identity is right */
    bool looks_changed;   /* see lp_match */
    bool drops_class; /* the locator asks for a class that has no successor of the same meaning */
    lp_kept_conditions *kept; /* never NULL until it is taken */
} lp_claim;

/* With `is_one_of_many`, the candidate is a member of a list, whose data may have changed. */
lp_claim *lp_claim_check(const lp_alignment *alignment, const lp_query *query,
                         const lp_element *old, const lp_element *new, bool is_one_of_many);
/* Whether the candidate may be put on trial: the page is being rebuilt, what follows would
 * show a mistake, and it is either acted on or says what the target said. */
bool lp_claim_may_be_tried(const lp_alignment *alignment, const lp_query *query,
                           const lp_element *old, const lp_element *new);
void lp_claim_free(lp_claim *claim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_claim, lp_claim_free)

#endif
