/* The words of a text, as the caption model reads them. Texts are valid UTF-8.
 * recipes/captions/caption_pieces.py does the same, and must agree. */
#ifndef LP_MEANING_WORDS_H
#define LP_MEANING_WORDS_H

#include <stdbool.h>

/* Whether any text is valid UTF-8, and short enough for the functions below. */
bool lp_caption_is_readable(const char *text);

/* Folded words with one space between them. Every number becomes the word 0. */
char *lp_caption_words(const char *text);

/* The same, but a change of case also starts a word, and numbers are dropped. */
char *lp_identifier_words(const char *name);

/* The arrows, ticks, currency signs and other symbols that the words leave out. */
char *lp_caption_symbols(const char *text);

#endif
