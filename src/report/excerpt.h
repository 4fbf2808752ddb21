/* The changed part of one line of a patch. The rest of a line of test source may hold a password,
 * so other strings are masked and what follows the call is cut. */
#ifndef LP_REPORT_EXCERPT_H
#define LP_REPORT_EXCERPT_H

#include <glib.h>
#include <stdbool.h>

/* False if the patch does not change that line. The caller frees both texts. */
bool lp_excerpt(const char *patch, const char *path, size_t line, char **before, char **after);

#endif
