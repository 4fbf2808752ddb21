/* A tokenizer's pieces by their text. Fill it, then look up from any thread. */
#ifndef LP_EMBED_VOCABULARY_H
#define LP_EMBED_VOCABULARY_H

#include "base/json.h"

typedef struct {
    int32_t id;
    double score; /* Unigram's log probability */
} lp_piece;

typedef struct {
    GHashTable *by_text;
    GStringChunk *texts;
    lp_piece *pieces;
    size_t longest_bytes;
    double lowest_score;
    int32_t unknown;
} lp_vocabulary;

/* `model` is that member of tokenizer.json. Every id must be below `rows`. Clear the vocabulary
 * afterwards, even if this fails. */
bool lp_vocabulary_read(lp_vocabulary *vocabulary, json_object *model, size_t rows, lp_error *err);
void lp_vocabulary_clear(lp_vocabulary *vocabulary);

/* The piece that is `prefix` and then `length` bytes of `text`, or NULL. */
const lp_piece *lp_vocabulary_find(const lp_vocabulary *vocabulary, const char *prefix,
                                   const char *text, size_t length);

#endif
