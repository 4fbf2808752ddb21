/* The files of a user's project that a command may edit. */
#ifndef LP_EDIT_PROJECT_FILES_H
#define LP_EDIT_PROJECT_FILES_H

#include "base/error.h"

/* The files that `paths` name, and those under the folders that they name, each once, with a
 * folder's files in name order. Under a folder it takes the files that `wanted` accepts, and leaves
 * out links, hidden names, installed packages and what git ignores. `exclude` is NULL, or globs for
 * a name or for the end of a path, which leave out named files too. */
GStrv lp_project_files_list(const char *const *paths, const char *const *exclude,
                            bool (*wanted)(const char *path), lp_error *err);

/* What git prints when it runs in `folder`, or NULL without git or outside a repository. */
char *lp_project_files_ask_git(const char *folder, const char *const *arguments);

/* The lower-case text after the last dot of the file's name, or "". */
char *lp_project_files_extension(const char *path);

#endif
