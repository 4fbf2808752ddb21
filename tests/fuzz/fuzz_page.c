/* The readers of pages, and what uses a page. The first byte picks a snapshot, a list or HTML. */
#include "fuzz/fuzz.h"
#include "fuzz/page_laws.h"
#include "page/element_list.h"
#include "page/html_tree.h"

#include <assert.h>
#include <dlfcn.h>
#include <gumbo.h>
#include <setjmp.h>

/* Gumbo fails its own assertions on some pages, which costs limpet one worker process. Here that
 * becomes a refusal, so that the search goes on. limpet's own assertions are GLib's. */
static jmp_buf gumbo_gave_up;

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
void __assert_fail(const char *claim G_GNUC_UNUSED, const char *file G_GNUC_UNUSED,
                   unsigned line G_GNUC_UNUSED, const char *function G_GNUC_UNUSED)
{
    longjmp(gumbo_gave_up, 1);
}

GumboOutput *gumbo_parse_with_options(const GumboOptions *options, const char *buffer,
                                      size_t buffer_length)
{
    static GumboOutput *(*parse)(const GumboOptions *, const char *, size_t);
    if (!parse)
        *(void **)&parse = dlsym(RTLD_NEXT, __func__);
    if (setjmp(gumbo_gave_up))
        return NULL;
    return parse(options, buffer, buffer_length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size--)
        return 0;
    const char *text = (const char *)data + 1;
    lp_error err = {0};
    g_autoptr(lp_page) page = *data % 3 == 0   ? lp_snapshot_read(text, size, &err)
                              : *data % 3 == 1 ? lp_element_list_load(fuzz_file(text, size), &err)
                                               : lp_html_tree(text, size, NULL, &err);
    const char *law = page_broken_law(page, &err);
    if (law)
        g_error("%s", law);
    return 0;
}
