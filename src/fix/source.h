/* A file of test source as words, strings and marks, without its comments. Reading is linear in the
 * length and never fails: what is malformed becomes a token that matches no locator. */
#ifndef LP_FIX_SOURCE_H
#define LP_FIX_SOURCE_H

#include "base/text.h"
#include "edit/patch.h"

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

typedef enum { LP_TOKEN_END, LP_TOKEN_WORD, LP_TOKEN_STRING, LP_TOKEN_MARK } lp_token_type;

typedef struct {
    const char *text; /* of a string: its value */
    const char *name; /* what it may refer to, or NULL: a word's text, or a Robot cell's name */
    guint start, end;
    int indent; /* of its line if it is the first token there, and otherwise -1 */
    lp_token_type type;
    char quote; /* '@' for C#'s verbatim strings, and 0 for a Robot cell */
} lp_token;

typedef struct {
    lp_patch *patch;
    lp_language language;
    bool is_utf8;
    GArray *tokens;
    GStringChunk *texts;
} lp_source;

lp_language lp_language_of(const char *path);

/* Takes the patch. */
lp_source *lp_source_new(lp_patch *patch, lp_language language);
void lp_source_free(lp_source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_source, lp_source_free)

static inline int lp_source_count(const lp_source *source)
{
    return (int)source->tokens->len;
}

/* Any index will do: outside the file is a token of type LP_TOKEN_END. */
const lp_token *lp_source_token(const lp_source *source, int index);

/* Whether the token is a word or a mark among the space-separated `choices`. */
bool lp_source_is(const lp_source *source, int index, const char *choices);

/* The "," or closing bracket that ends the argument that starts at `index`. Past LP_MAX_CALL_TOKENS
 * it gives up, and returns the token there. */
int lp_source_argument_end(const lp_source *source, int index);

/* The name of the innermost call that encloses the token, or "". */
const char *lp_source_callee(const lp_source *source, int index);

/* The last word of the tokens [first, end) if they are a name such as a.b.c, and otherwise -1. */
int lp_source_reference(const lp_source *source, int first, int end);

/* strings.c */

/* The end of the string literal at `at`, or NULL if none starts there. Appends its value. */
const char *lp_string_read(lp_language language, const char *at, GString *value, char *quote);

/* A literal for `value`, with this quote unless the language's other one saves escapes. */
char *lp_string_spell(const lp_source *source, char quote, const char *value);

/* robot.c */

void lp_robot_read(lp_source *source);
char *lp_robot_spell(const char *value);
/* Robot Framework ignores case, spaces and underscores in names. */
char *lp_robot_name(const char *text);

#endif
