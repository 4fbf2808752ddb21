/* A hook makes a line longer, and only Prettier knows where Prettier would then break it. */
#ifndef LP_HOOKS_PRETTIER_H
#define LP_HOOKS_PRETTIER_H

#include "edit/patch.h"

/* Where a project has installed Prettier and a file satisfied it, changes that file's patch so that
 * the result does too. Runs node once, if any file has a Prettier. On failure the patches that
 * were not formatted stay as they were. */
bool lp_prettier_keep_satisfied(const GPtrArray *patches, lp_error *err);

#endif
