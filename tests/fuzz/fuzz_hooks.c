/* The template scanner. The first byte picks the kind of file. */
#include "fuzz/fuzz.h"
#include "fuzz/hooks_laws.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {"a.html", "a.xhtml", "a.twig",   "a.ftl", "a.tpl",
                                        "a.hbs",  "a.vue",   "a.svelte", "a.tsx", "a.ts"};
    if (!size)
        return 0;
    const char *law =
        hooks_broken_law(paths[*data % G_N_ELEMENTS(paths)], (const char *)data + 1, size - 1);
    if (law)
        g_error("%s", law);
    return 0;
}
