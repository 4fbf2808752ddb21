#include "lab/measure/inspect.h"

#include <math.h>

static double count_elements(const lp_page *page)
{
    double count = 0;
    for (lp_node node = 0; node < page->count; node++)
        count +=
            page->nodes[node].kind == LP_ELEMENT && !(page->nodes[node].flags & LP_PLACEHOLDER);
    return count;
}

bool lp_inspect_pairs(lp_html_parser *parser, const GArray *sources, GPtrArray *tables,
                      lp_error *err)
{
    static const lp_column columns[] = {{"pair", "pair", LP_WORD},
                                        {"site", "site", LP_WORD},
                                        {"pages", "pages", LP_WORD},
                                        {"cases", "cases", LP_COUNT},
                                        {"gone", "gone", LP_COUNT},
                                        {"old_elements", "old elements", LP_COUNT},
                                        {"new_elements", "new elements", LP_COUNT},
                                        {0}};
    lp_table *table = lp_table_add(tables, "pairs", "Pairs", columns);
    double cases = 0, all_gone = 0;
    for (guint i = 0; i < sources->len; i++) {
        const lp_pair_source *source = &g_array_index(sources, lp_pair_source, i);
        g_autoptr(lp_pair) pair = lp_pair_load(parser, source->root, source->folder, err);
        if (!pair)
            return false;
        double gone = 0;
        for (guint k = 0; k < pair->cases->len; k++)
            gone += g_array_index(pair->cases, lp_case, k).answers->len == 0;
        LP_TABLE_WORDS(table, pair->name, pair->site,
                       pair->old_page->is_list      ? "element lists"
                       : pair->old_page->screenshot ? "with geometry and screenshots"
                       : pair->old_page->has_layout ? "with geometry"
                                                    : "markup only");
        LP_TABLE_NUMBERS(table, pair->cases->len, gone, count_elements(pair->old_page),
                         count_elements(pair->new_page));
        cases += pair->cases->len;
        all_gone += gone;
    }
    LP_TABLE_WORDS(table, "total", "", "");
    LP_TABLE_NUMBERS(table, cases, all_gone, NAN, NAN);
    return true;
}
