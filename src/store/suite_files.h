/* The files that a run's finds came from, as they were when it started. Each is read once. One
 * thread at a time. */
#ifndef LP_STORE_SUITE_FILES_H
#define LP_STORE_SUITE_FILES_H

#include "store/places.h"

typedef struct lp_suite_files lp_suite_files;

/* Call it before the suite starts. */
lp_suite_files *lp_suite_files_new(void);
void lp_suite_files_free(lp_suite_files *files);

/* lp_places_add for a line of the file at an absolute path. The place is unknown if `path` is NULL,
 * or if the file cannot be read or has changed since the start. */
void lp_suite_files_note(lp_suite_files *files, const char *path, int line, GPtrArray **places);

#endif
