/* The changed part of one line of a patch. The rest of a line of test source may hold a password,
 * so other strings are masked and what follows the call is cut. */
#ifndef LP_REPORT_EXCERPT_H
#define LP_REPORT_EXCERPT_H

#include <glib.h>
#include <stdbool.h>

typedef struct lp_excerpts lp_excerpts;

lp_excerpts *lp_excerpts_new(const char *patch);
void lp_excerpts_free(lp_excerpts *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_excerpts, lp_excerpts_free)

/* False if the patch does not change that line. The caller frees both texts. */
bool lp_excerpt(const lp_excerpts *all, const char *path, size_t line, char **before, char **after);

#endif
