/* When a link that no rule has passed may be called drift. Training counts by the same rules. */
#ifndef LP_LINKS_DRIFT_DRIFT_RULES_H
#define LP_LINKS_DRIFT_DRIFT_RULES_H

#include "links/drift/paraphrase.h"

#define LP_PASSING_SCORE 0.5F

typedef struct {
    lp_paraphrase meaning; /* its cosine is 0 until it is encoded */
    lp_expectation_kind kind;
    float word_score;
    float caution;   /* how many times stronger than usual the evidence must be; may be infinite */
    bool translated; /* the link and the page are in different languages, so words cannot agree */
} lp_link_doubt;

/* `repeats` counts the links that have the same text and target. The caller adds the score. */
lp_link_doubt lp_link_doubt_of(const lp_word_weights *word_weights,
                               const lp_expectation *expectation, const lp_link_pair *pair,
                               const float *features, unsigned repeats);

bool lp_needs_encoder(const lp_link_doubt *doubt);

/* The word score, raised by the cosine. */
float lp_doubt_score(const lp_link_doubt *doubt);

bool lp_is_drift(const lp_link_doubt *doubt, float threshold, bool with_encoder);

bool lp_is_in_sentence(const lp_link *link);

#endif
