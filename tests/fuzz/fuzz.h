/* libFuzzer's entry point. tests/fuzz/fuzz_NAME.c defines it, and becomes the target fuzz_NAME. */
#ifndef FUZZ_H
#define FUZZ_H

#include <glib.h>
#include <stddef.h>
#include <stdint.h>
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

#endif
