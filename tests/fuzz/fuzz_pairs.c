/* A folder with a labelled pair. The first byte picks limpet's layout or UITestFix's. */
#include "base/file.h"
#include "fuzz/fuzz.h"
#include "fuzz/interning.h"
#include "lab/data/uitestfix.h"

static const char *const own_files[] = {"old.snapshot", "new.snapshot", "cases.jsonl", NULL};
static const char *const uitestfix_files[] = {"old/preDomNodeInfo.json", "new/preDomNodeInfo.json",
                                              "old/domNodeInfo.json",    "new/domNodeInfo.json",
                                              LP_UITESTFIX_LABELS,       NULL};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lp_html_parser *parser;
    if (!parser)
        parser = lp_html_parser_new(1, NULL);
    if (!size)
        return 0;
    g_autofree char *folder =
        fuzz_folder(*data % 2 ? uitestfix_files : own_files, data + 1, size - 1);
    lp_error err = {0};
    g_autoptr(lp_pair) pair = lp_pair_load(parser, folder, folder, &err);
    g_assert(pair || (err.code != LP_OK && *err.message));
    for (guint i = 0; pair && i < pair->cases->len; i++) {
        const lp_case *labelled = &g_array_index(pair->cases, lp_case, i);
        g_assert(pair->old_page->nodes[labelled->target].kind == LP_ELEMENT);
        for (guint k = 0; k < labelled->answers->len; k++)
            g_assert(pair->new_page->nodes[g_array_index(labelled->answers, lp_node, k)].kind ==
                     LP_ELEMENT);
    }
    lp_file_remove_tree(folder);
    return 0;
}
