/* A file of test source: its tokens, and the patch that edits it. Reading is linear in the length
 * and never fails: what is malformed becomes a token that matches no locator. */
#ifndef LP_FIX_READING_SOURCE_H
#define LP_FIX_READING_SOURCE_H

#include "edit/patch.h"
#include "fix/reading/outline.h"

typedef struct {
    lp_patch *patch;
    lp_language language;
    bool is_utf8;
    GArray *tokens;
    GStringChunk *texts;
    lp_outline *outline;
    GArray *sites; /* lp_site, once lp_sites_find has run */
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

static inline const lp_token *lp_source_token(const lp_source *source, int index)
{
    return lp_tokens_at(source->tokens, index);
}

static inline bool lp_source_is(const lp_source *source, int index, const char *choices)
{
    return lp_tokens_is(source->tokens, index, choices);
}

static inline int lp_source_argument_end(const lp_source *source, int index)
{
    return lp_tokens_argument_end(source->tokens, index);
}

static inline int lp_source_reference(const lp_source *source, int first, int end)
{
    return lp_tokens_reference(source->tokens, first, end);
}

/* The name of the innermost call that encloses the token, or "". */
const char *lp_source_callee(const lp_source *source, int index);

/* The source of the tokens [first, end), as it is written. */
char *lp_source_text(const lp_source *source, int first, int end);

/* The quote that most of the file's strings have. */
char lp_source_quote(const lp_source *source);

/* strings.c */

/* A literal for `value`, with this quote unless the language's other one saves escapes. */
char *lp_string_spell(const lp_source *source, char quote, const char *value);

/* The bytes for `value` as a part of this string, or NULL if it cannot hold them. `format` is '%'
 * or
 * '{' if the string is a format. */
char *lp_string_spell_inside(const lp_source *source, const lp_token *string, char format,
                             const char *value);

/* An expression for the pieces, which are by turns a text and an expression, from a text to a text.
 */
char *lp_string_interpolate(const lp_source *source, char quote, const char *const *pieces);

/* In Python or Java, an expression for the text of a value of any type; or NULL. */
char *lp_string_of_expression(const lp_source *source, char quote, const char *expression);

/* robot.c */

void lp_robot_read(lp_source *source);
char *lp_robot_spell(const char *value);
/* The value of these bytes of a cell. */
char *lp_robot_text(const char *start, const char *end);
/* The first ${variable} among them, or NULL. Sets `after` to its end. */
const char *lp_robot_next_variable(const char *start, const char *end, const char **after);
/* Robot Framework ignores case, spaces and underscores in names. */
char *lp_robot_name(const char *text);

#endif
