#include "base/file.h"
#include "base/limits.h"
#include "page/element_list.h"
#include "page/snapshot.h"

lp_page *lp_page_load(lp_html_parser *parser, const char *path, lp_error *err)
{
    g_autofree char *lower_path = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower_path, ".jsonl"))
        return lp_element_list_load(path, err);
    size_t length;
    g_autofree char *bytes = lp_file_read(path, LP_MAX_PAGE_BYTES, &length, err);
    if (!bytes)
        return NULL;
    lp_page *page = g_str_has_prefix(bytes, "limpet-page\t")
                        ? lp_snapshot_read(bytes, length, err)
                        : lp_html_parse(parser, bytes, length, NULL, err);
    if (!page)
        lp_error_prefix(err, "%s", path);
    return page;
}
