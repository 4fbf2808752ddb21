/* An element as a bag of senses, from whichever trait they stand in. That finds a caption that has
 * become an icon's class, or an id that has become a label. A sense weighs more the fewer elements
 * have it, and little if it is code that the other page lacks, as a generated class is. */
#ifndef LP_MATCH_FEATURES_TERMS_H
#define LP_MATCH_FEATURES_TERMS_H

#include "match/features/profile.h"

/* Fills the terms of each element of both pages. */
void lp_terms_weigh(const lp_profile *old, const lp_profile *new);

typedef struct {
    float cosine;
    float kept, explained; /* the shares of the first's weight and of the second's */
    float rarest;          /* the weight of the best shared sense */
} lp_shared_terms;

lp_shared_terms lp_terms_compare(const lp_terms *a, const lp_terms *b);

static inline float lp_terms_cosine(const lp_terms *a, const lp_terms *b)
{
    return a->bits & b->bits ? lp_terms_compare(a, b).cosine : 0;
}

#endif
