/* Splits words into the caption model's pieces, as SentencePiece's Unigram model does. Unlike
 * embed/unigram.h, it searches the model's sorted table in place and so needs no loading. */
#ifndef LP_MEANING_PIECES_H
#define LP_MEANING_PIECES_H

#include "meaning/weights.h"

enum { LP_MAX_PIECES = 48 };

typedef struct {
    size_t count;
    uint32_t ids[LP_MAX_PIECES];
    size_t unknown_count;
    uint32_t unknown[LP_MAX_PIECES]; /* the characters that became LP_PIECE_UNKNOWN */
} lp_pieces;

/* Appends the pieces of `words`, which come from meaning/words.h. False if they do not fit. */
bool lp_pieces_append(lp_pieces *pieces, const lp_caption_model *model, const char *words);

#endif
