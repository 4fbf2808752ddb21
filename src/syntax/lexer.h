/* Where a word, a comment, a regular expression or a string ends, in JavaScript and the other
 * languages of tests. Text ends at a NUL, and may be any bytes. Each call is linear in the bytes
 * that it moves over. Whether a "/" may start a regular expression is for the caller to say. */
#ifndef LP_SYNTAX_LEXER_H
#define LP_SYNTAX_LEXER_H

#include "base/text.h"

typedef enum {
    LP_NO_LANGUAGE,
    LP_PYTHON,
    LP_JAVA,
    LP_JAVASCRIPT, /* and TypeScript */
    LP_CSHARP,
    LP_RUBY,
    LP_ROBOT,
    LP_SIDE, /* Selenium IDE */
    LP_LANGUAGE_COUNT,
} lp_language;

/* Stands in a string's text for a part that is only known at run time. */
#define LP_HOLE "\x01"

static inline bool lp_is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static inline const char *lp_after_word(const char *at)
{
    while (lp_is_word_byte(*at))
        at++;
    return at;
}

/* The next line break, or the end of the text. */
const char *lp_line_end(const char *at);

/* The end of the comment at `at`, or NULL if none starts there. */
const char *lp_after_comment(lp_language language, const char *at, bool starts_line);

/* Moves from a "/" past the regular expression and its flags. If the line ends first, it stops
 * there and returns false. */
bool lp_regex_skip(const char **place);

/* A string literal that is being read. */
typedef struct {
    char closer[4];
    char opener;      /* Ruby's %q(...) nests its brackets */
    int brackets;     /* that are open */
    const char *hole; /* what starts an interpolation, or NULL */
    enum { LP_ESCAPES, LP_QUOTE_ESCAPES, LP_RAW_ESCAPES, LP_NO_ESCAPES, LP_DOUBLED_QUOTES } escapes;
    bool multiline;
} lp_string_form;

typedef enum { LP_STRING_CLOSED, LP_STRING_AT_HOLE, LP_STRING_UNENDED } lp_string_stop;

/* The place after the opening quotes, or NULL if no string starts at `at`. `form` starts zeroed. */
const char *lp_string_open(lp_language language, const char *at, lp_string_form *form);

/* Moves past the closing quotes or the start of an interpolation, whose code the caller reads
 * before it calls again. Appends the text to `value`, which may be NULL. */
lp_string_stop lp_string_advance(lp_language language, lp_string_form *form, const char **place,
                                 GString *value);

/* The place after the "}" of the interpolation whose code starts at `at`. */
const char *lp_string_after_hole(lp_language language, const lp_string_form *form, const char *at);

/* The end of the whole string at `at`, or NULL if none starts there. Appends its value. */
const char *lp_string_read(lp_language language, const char *at, GString *value, char *quote);

#endif
