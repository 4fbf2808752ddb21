/* UTF-8 text. Everything but lp_text_decode and lp_text_printable expects valid UTF-8. */
#ifndef LP_BASE_TEXT_H
#define LP_BASE_TEXT_H

#include "base/error.h"

#include <string.h>

/* The charset that a byte order mark names, or NULL. */
const char *lp_text_marked_charset(const char *bytes, size_t length);

/* Converts to UTF-8 and drops a byte order mark. Bad bytes become U+FFFD.
 * Fails with LP_E_UNSUPPORTED on an unknown charset. */
GString *lp_text_decode(const char *bytes, size_t length, const char *charset, lp_error *err);

/* Trims the text, and makes each run of white space one space. */
char *lp_text_squeeze(const char *text);

/* One line that is safe on a terminal: no control characters, and at most `max_characters`. */
char *lp_text_printable(const char *text, size_t max_characters);

/* Whether `word` is among the `words`, which white space separates. */
bool lp_text_has_word(const char *words, const char *word);

/* Frees what the field held, and gives it `text`. */
static inline void lp_text_take(char **field, char *text)
{
    g_free(*field);
    *field = text;
}

static inline bool lp_text_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

#endif
