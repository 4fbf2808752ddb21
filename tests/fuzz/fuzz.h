/* libFuzzer's entry point. tests/fuzz/fuzz_NAME.c defines it, and becomes the target fuzz_NAME. */
#ifndef FUZZ_H
#define FUZZ_H

#include <glib.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file in memory that holds these bytes, until the next call. */
static inline const char *fuzz_file(const void *data, size_t size)
{
    static int file = -1;
    static char path[32];
    if (file < 0)
        file = memfd_create("input", 0);
    g_assert_true(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return path;
}

/* A new folder with the files that `names` lists up to a NULL. Their contents come one after
 * another, with a separator between. Release with lp_file_remove_tree() and g_free(). */
static inline char *fuzz_folder(const char *const *names, const void *data, size_t size)
{
    static const char separator[] = "\n--next--\n";
    char *folder = g_dir_make_tmp("limpet-fuzz-XXXXXX", NULL);
    for (const char *at = data, *end = at + size; *names; names++) {
        const char *next = memmem(at, (size_t)(end - at), separator, strlen(separator));
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        g_file_set_contents_full(path, at, (next ? next : end) - at, G_FILE_SET_CONTENTS_NONE, 0600,
                                 NULL);
        at = next ? next + strlen(separator) : end;
    }
    return folder;
}

#endif
