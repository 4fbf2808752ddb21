/* The findings that a project knows of, in a text file to commit. A line has a finding's status,
 * file, address and text, parted by tabs, and no line number, so that it outlasts other edits. */
#ifndef LP_LINKS_BASELINE_H
#define LP_LINKS_BASELINE_H

#include "links/content/link.h"

/* Marks the results (lp_link_result *) that the file lists. `*stale` counts its lines about the
 * files of those results that match none. */
bool lp_baseline_apply(const char *path, const GPtrArray *results, unsigned *stale, lp_error *err);

/* Replaces the lines about the files of the results, or with `is_partial` only adds to them. */
bool lp_baseline_update(const char *path, const GPtrArray *results, bool is_partial, lp_error *err);

#endif
