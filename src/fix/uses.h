/* Where a suite spells a locator, and the edits that would spell its replacement there. */
#ifndef LP_FIX_USES_H
#define LP_FIX_USES_H

#include "fix/reading/chain_paths.h"
#include "fix/reading/sites.h"
#include "fix/use.h"

/* The files of a suite, with their sites. */
typedef struct {
    GPtrArray *sources; /* lp_source */
    lp_names *names;
    lp_chain_paths *chains;
    GHashTable *templates; /* private */
    GHashTable *constants; /* name -> GPtrArray of the lp_site that assign it a string */
    GHashTable *readers;   /* name -> GPtrArray of the lp_site that find by it */
    GHashTable *test_code; /* the sources that are tests or their helpers, not the application */
    GPtrArray *sites;      /* lp_site: those of all sources, in order */
    GHashTable
        *by_value; /* a literal -> a GArray of its places in `sites`; see lp_suite_sites_for */
    bool has_language[LP_LANGUAGE_COUNT];
} lp_suite;

/* Borrows the sources. */
lp_suite *lp_suite_new(GPtrArray *sources);
/* Adds to `places` those in `sites` that may have one of the spellings: all that do, and all whose
 * value is computed or holds an origin. */
void lp_suite_sites_for(const lp_suite *suite, const lp_spellings *spellings, GArray *places);
void lp_suite_free(lp_suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_suite, lp_suite_free)

/* The assignment of a string that the name at this token stands for, or NULL if there is none or
 * there is doubt. */
const lp_site *lp_suite_constant(const lp_suite *suite, const lp_source *source, int name);

/* How the site builds its value, and from which tokens. */
const lp_string_template *lp_suite_template(const lp_suite *suite, const lp_site *site,
                                            lp_token_span *span);

typedef struct {
    const char *strategy, *value; /* as on the wire */
    const char *new_strategy, *new_value;
} lp_replacement;

typedef enum { LP_USES_WITH_CHANGES, LP_USES_OF_OLD, LP_USES_OF_NEW } lp_uses_wanted;

/* An array of lp_use. */
GPtrArray *lp_uses_find(const lp_suite *suite, const lp_replacement *replacement,
                        lp_uses_wanted wanted);

/* playwright.c */

/* Adds those that are chains, or cells of the Browser library. */
void lp_playwright_find_uses(const lp_suite *suite, const lp_replacement *replacement,
                             lp_uses_wanted wanted, GPtrArray *uses);

/* The selector of a chain that is one locator('selector') call, or NULL. */
char *lp_playwright_selector(const char *chain);

#endif
