/* Hook attributes in an application's templates, after De Luca, Fasolino and Tramontana (2024),
 * Algorithm 1. Add every template, then inject, strip or check. Edits go into each template's
 * patch, and nothing is written. */
#ifndef LP_HOOKS_HOOKS_H
#define LP_HOOKS_HOOKS_H

#include "edit/patch.h"
#include "hooks/scan.h"

typedef struct {
    lp_patch *patch;
    lp_scan *scan;
    lp_dialect dialect;
} lp_template;

/* Takes the patch. See lp_dialect_of for `chosen` and `named`. A file that must be left alone has
 * one skip and nothing else. */
lp_template *lp_template_new(lp_patch *patch, lp_dialect chosen, bool named);
void lp_template_free(lp_template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_template, lp_template_free)

char *lp_template_hook_name(const lp_template *template, const lp_hook *hook);

typedef struct {
    lp_template *template;
    const lp_hook *hook;
} lp_hook_use;

typedef struct {
    lp_hook_use copy, original;
} lp_hook_copy;

/* An lp_hook_copy for each use of a hook but the original. Tests mean the original, so that is the
 * one on the oldest line according to git, and among equals the first. */
GArray *lp_hooks_find_copies(const GPtrArray *templates);

/* Gives a hook to each tag that lacks one, and a new name to each of the `copies`. Ids are random,
 * so that branches cannot collide, or else continue from the highest number in use. */
void lp_hooks_inject(const GPtrArray *templates, const GArray *copies, bool numbered);

void lp_hooks_strip(lp_template *template);

#endif
