/* The scanner of test source and its literals. The first byte picks the language. */
#include "fuzz/fix_laws.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    const char *path = fix_paths[*data % G_N_ELEMENTS(fix_paths)];
    const char *law = fix_broken_law(path, (const char *)data + 1, size - 1);
    if (law)
        g_error("%s", law);
    return 0;
}
