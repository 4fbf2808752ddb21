/* Splits UTF-8 text into words, in any script. A word is folded by Unicode's NFKC_Casefold, so case
 * and composed or decomposed accents make no difference. Each character of Chinese, Japanese and
 * Korean is a word. Reading allocates nothing, and is linear in the length of the text.
 *
 *     lp_text_word word = lp_words_of(text, length, LP_SPLIT_TEXT);
 *     while (lp_word_next(&word))
 *         use(word.folded);
 */
#ifndef LP_TEXT_WORDS_H
#define LP_TEXT_WORDS_H

#include "base/limits.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    LP_SPLIT_TEXT,    /* at all but letters and digits */
    LP_SPLIT_CODE,    /* also at "camelCase", and around digits */
    LP_SPLIT_SYMBOLS, /* only at white space, so that "×" is a word */
} lp_splitting;

typedef struct {
    const char *start, *end; /* where it stands in the text */
    const char *text_end;
    lp_splitting splitting;
    size_t length;                        /* of `folded`, in bytes; at least 1 */
    char folded[LP_MAX_PHRASE_BYTES + 1]; /* a longer word is cut */
} lp_text_word;

/* The place before the first word. Borrows the text, which must be valid. */
lp_text_word lp_words_of(const char *text, size_t length, lp_splitting splitting);

/* False after the last word. */
bool lp_word_next(lp_text_word *word);

#endif
