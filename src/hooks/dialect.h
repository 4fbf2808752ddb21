/* Which template language a file is in, from its name and from the syntax in it. */
#ifndef LP_HOOKS_DIALECT_H
#define LP_HOOKS_DIALECT_H

#include "base/error.h"

typedef enum {
    LP_DIALECT_NONE,
    LP_DIALECT_HTML,
    LP_DIALECT_JINJA, /* Django and Twig too: their delimiters are the same */
    LP_DIALECT_FREEMARKER,
    LP_DIALECT_SMARTY,
    LP_DIALECT_HANDLEBARS,
    LP_DIALECT_ANGULAR,
    LP_DIALECT_VUE, /* bare markup */
    LP_DIALECT_SVELTE,
    LP_DIALECT_VUE_FILE,       /* a single-file component */
    LP_DIALECT_ANGULAR_SCRIPT, /* TypeScript with inline templates */
    LP_DIALECT_JSX,
    LP_DIALECT_COUNT,
} lp_dialect;

/* Reads a name that a user gives, such as "django". LP_DIALECT_NONE if it is unknown. */
lp_dialect lp_dialect_parse(const char *name, lp_error *err);

/* Whether a search of a folder should take this file. */
bool lp_dialect_is_template(const char *path);

/* `chosen` is the user's choice, or LP_DIALECT_NONE. For a file that the user `named` it overrides
 * everything; for another, only where the extension leaves doubt. Returns LP_DIALECT_NONE, and a
 * reason, for a file that must be left alone. */
lp_dialect lp_dialect_of(const char *path, const char *text, lp_dialect chosen, bool named,
                         const char **reason);

/* Whether an engine fills in the text before a browser parses it, so that code can stand anywhere.
 */
static inline bool lp_dialect_is_textual(lp_dialect dialect)
{
    return dialect <= LP_DIALECT_HANDLEBARS;
}

#endif
