/* Whole files, read within a limit. Every error names the path. */
#ifndef LP_BASE_FILE_H
#define LP_BASE_FILE_H

#include "base/error.h"

/* The file's bytes, with a zero byte after them. Pipes work too. */
char *lp_file_read(const char *path, size_t max_bytes, size_t *length, lp_error *err);

/* A text file as people save it: UTF-8, or UTF-16 with a byte order mark. */
GString *lp_file_read_text(const char *path, lp_error *err);

/* Its lines, with any line ending. Blank lines are kept, so line N is at index N - 1. */
GStrv lp_file_read_lines(const char *path, lp_error *err);

/* Replaces the file in one step and keeps its mode. A device or pipe is written in place. */
bool lp_file_write(const char *path, const char *bytes, size_t length, lp_error *err);

/* Makes the folder and those above it, unless they exist. */
bool lp_file_make_folder(const char *path, lp_error *err);

/* Removes a folder and what is in it, as far as it can. Follows no link. */
void lp_file_remove_tree(const char *path);

#endif
