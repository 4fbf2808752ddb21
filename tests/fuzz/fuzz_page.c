/* The readers of pages, and what uses a page. The first byte picks a snapshot, a list or HTML. */
#include "fuzz/fuzz.h"
#include "fuzz/gumbo_guard.h"
#include "fuzz/page_laws.h"
#include "page/element_list.h"
#include "page/html_tree.h"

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
