/* Patches that put each sure suggestion in the place of its link's address. */
#ifndef LP_LINKS_FIXES_H
#define LP_LINKS_FIXES_H

#include "edit/patch.h"
#include "links/content/link.h"

/* `results` (lp_link_result *) are in the order of their files. Returns lp_patch, and in `*fixed`
 * the set of the results that they mend. */
GPtrArray *lp_link_fixes(const GPtrArray *results, GHashTable *fixed, lp_error *err);

#endif
