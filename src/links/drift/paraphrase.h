/* How near a link is to its target in meaning, beyond the words that they share. */
#ifndef LP_LINKS_DRIFT_PARAPHRASE_H
#define LP_LINKS_DRIFT_PARAPHRASE_H

#include "embed/encoder.h"
#include "links/drift/word_evidence.h"

typedef struct {
    lp_link_pair pair;
    const char *said;
    bool is_phrase; /* it says enough for the encoder alone to pass it */
    float cosine;   /* of `said` with the nearest of the target's heading, opening and section */
} lp_paraphrase;

bool lp_add_cosines(lp_encoder *encoder, lp_paraphrase *const *cases, size_t count, lp_error *err);
lp_encoder *lp_link_encoder_open(const char *name, lp_error *err);

#endif
