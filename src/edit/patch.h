/* Byte-exact changes to a file, to apply or to show as a unified diff. Both are linear in the size
 * of the file, and neither minds its encoding or line endings. */
#ifndef LP_EDIT_PATCH_H
#define LP_EDIT_PATCH_H

#include "base/error.h"

typedef struct {
    char *path;
    char *bytes; /* as read, with a zero byte after them */
    size_t length;
    GArray *edits;
    GArray *line_starts; /* made on first use */
} lp_patch;

lp_patch *lp_patch_new(const char *path, const char *bytes, size_t length);
lp_patch *lp_patch_read(const char *path, size_t max_bytes, lp_error *err);
void lp_patch_free(lp_patch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_patch, lp_patch_free)

/* Puts `text` in place of the original bytes [start, end). Edits come in any order, and must not
 * overlap. */
void lp_patch_replace(lp_patch *patch, size_t start, size_t end, const char *text);

/* Drops the edits so far, for those of whole lines that turn the original into `text`. */
void lp_patch_become(lp_patch *patch, const char *text);

/* The line of an original byte, from 1. */
size_t lp_patch_line(lp_patch *patch, size_t offset);

GString *lp_patch_result(const lp_patch *patch);

/* A diff that `git apply` and `patch -p1` take in the current folder. Empty without edits. */
GString *lp_patch_diff(lp_patch *patch);

#endif
