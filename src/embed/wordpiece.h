/* BERT's tokenizer, with the details of Hugging Face's tokenizers library. */
#ifndef LP_EMBED_WORDPIECE_H
#define LP_EMBED_WORDPIECE_H

#include "embed/vocabulary.h"

typedef struct {
    bool lowercase, strip_accents, split_ideographs;
} lp_wordpiece;

/* Appends int32_t ids, and stops at the first word that starts with `limit` or more there. */
void lp_wordpiece_encode(const lp_wordpiece *rules, const lp_vocabulary *vocabulary,
                         const char *text, GArray *ids, size_t limit);

#endif
