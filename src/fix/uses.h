/* Where a suite spells a locator, and the edits that would spell its replacement there. */
#ifndef LP_FIX_USES_H
#define LP_FIX_USES_H

#include "fix/sites.h"

/* The files of a suite, with their sites. */
typedef struct {
    GPtrArray *sources;    /* lp_source */
    GPtrArray *sites;      /* a GArray of lp_site for each source */
    GHashTable *constants; /* name -> GPtrArray of the lp_site that assign it a string */
    GHashTable *readers;   /* name -> GPtrArray of the lp_site that find by it */
    GHashTable *test_code; /* the sources that are tests or their helpers, not the application */
} lp_suite;

/* Borrows the sources. */
lp_suite *lp_suite_new(GPtrArray *sources);
void lp_suite_free(lp_suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_suite, lp_suite_free)

/* The assignment of a string that the name at this token stands for, or NULL if there is none or
 * there is doubt. */
const lp_site *lp_suite_constant(const lp_suite *suite, const lp_source *source, int name);

typedef struct {
    const char *strategy, *value; /* as on the wire */
    const char *new_strategy, *new_value;
} lp_replacement;

typedef struct {
    lp_source *source;
    size_t start, end;
    char *text;
} lp_source_edit;

typedef struct {
    lp_source *source;
    int token;
    const char *problem; /* why it cannot be changed, or NULL */
    GArray *changes;     /* lp_source_edit */
} lp_use;

#define LP_BUILT_AT_RUN_TIME "the locator is built at run time"

lp_use *lp_use_add(GPtrArray *uses, lp_source *source, int token);
/* Takes `text`, to go in place of the tokens [first, end). */
void lp_use_change(lp_use *use, lp_source *source, int first, int end, char *text);

/* The lp_use of the old locator; or with `of_new`, those of its replacement, without changes. */
GPtrArray *lp_uses_find(const lp_suite *suite, const lp_replacement *replacement, bool of_new);

/* playwright.c */

void lp_playwright_find_uses(const lp_suite *suite, lp_source *source, const char *old_chain,
                             const char *new_chain, GPtrArray *uses);

/* The selector of a chain that is one locator('selector') call, or NULL. */
char *lp_playwright_selector(const char *chain);

#endif
