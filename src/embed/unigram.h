/* SentencePiece's Unigram tokenizer, with the details of Hugging Face's tokenizers library. */
#ifndef LP_EMBED_UNIGRAM_H
#define LP_EMBED_UNIGRAM_H

#include "embed/vocabulary.h"

#define LP_WORD_START "▁"

/* The "precompiled" normaliser: a darts-clone trie whose values are offsets of replacements. */
typedef struct {
    uint32_t *data; /* the trie's size in bytes, the trie, then the replacements */
    const uint32_t *units;
    const char *replacements;
    size_t unit_count, replacement_bytes;
} lp_unigram;

/* Free `data` afterwards, even if this fails. */
bool lp_unigram_read(lp_unigram *rules, const char *base64, lp_error *err);

/* Appends int32_t ids, and stops at the first word that starts with `limit` or more there. */
void lp_unigram_encode(const lp_unigram *rules, const lp_vocabulary *vocabulary, const char *text,
                       GArray *ids, size_t limit);

#endif
