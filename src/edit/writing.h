/* Puts patches into the files that they were read from. */
#ifndef LP_EDIT_WRITING_H
#define LP_EDIT_WRITING_H

#include "edit/patch.h"

/* Writes the file of each patch that has edits, and keeps its owner, mode and links. If one is
 * read-only, has changed since it was read, or cannot be drafted, none is written. */
bool lp_patches_write(const GPtrArray *patches, lp_error *err);

#endif
