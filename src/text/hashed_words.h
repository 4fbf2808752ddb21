/* Text as hashed word stems. An identifier gives its parts and then itself, and scripts that are
 * written without spaces give pairs of characters. */
#ifndef LP_TEXT_HASHED_WORDS_H
#define LP_TEXT_HASHED_WORDS_H

#include "base/error.h"

/* A hash in the upper 24 bits, and these flags below. */
typedef uint32_t lp_word;
enum {
    LP_WORD_NUMBER = 1,
    LP_WORD_WHOLE = 2,      /* an identifier after its parts, or a number such as 5.14 */
    LP_WORD_UNSPACED = 4,   /* Chinese, Japanese, Korean or Thai */
    LP_WORD_OPAQUE = 8,     /* letters mixed with digits, as in a hash */
    LP_WORD_INFLECTED = 16, /* it ended in "ing" or "ed" */
};

static inline lp_word lp_word_key(lp_word word)
{
    return word & ~(lp_word)0xFF;
}

lp_word lp_word_hash(const char *bytes, size_t length);
lp_word lp_word_pair(lp_word first, lp_word second);

/* `text` is UTF-8, and `length` falls between characters. */
void lp_words_each(const char *text, size_t length, void (*take)(lp_word word, void *data),
                   void *data);

/* The first words of a short text. Start with `count` at 0. */
#define LP_MOST_STEMS 64
typedef struct {
    unsigned count;
    lp_word words[LP_MOST_STEMS];
} lp_stems;

void lp_stems_add(lp_stems *phrase, const char *text, size_t length);
/* Replaces the words. `text` may be NULL. */
void lp_stems_set(lp_stems *phrase, const char *text);
bool lp_stems_has(const lp_stems *phrase, lp_word word);

/* One word for a whole text, less its numbers, so that "2.1. Teas" gives the same as "Tea". */
lp_word lp_text_digest(const char *text, size_t length);

/* Orders two uint32_t, for qsort and bsearch. */
int lp_hash_order(const void *a, const void *b);

#endif
