/* What must hold for any bytes read as a page. The property test and the fuzzer share it. */
#ifndef PAGE_LAWS_H
#define PAGE_LAWS_H

#include "match/match.h"
#include "page/snapshot.h"

#include <stdlib.h>

static inline bool page_is_a_tree(const lp_page *page)
{
    for (lp_node i = 1; i < page->count; i++) {
        const lp_node_data *node = &page->nodes[i];
        if (node->parent < 0 || node->parent >= i || node->end <= i ||
            node->end > page->nodes[node->parent].end ||
            node->depth != page->nodes[node->parent].depth + 1)
            return false;
    }
    return page->nodes[LP_ROOT].end == page->count;
}

static inline bool page_can_be_matched(const lp_page *page)
{
    static lp_matcher *matcher;
    if (!matcher)
        matcher = lp_matcher_new(NULL, NULL);
    lp_node last = LP_NO_NODE;
    LP_EACH_ELEMENT (page, LP_ROOT, element)
        last = element;
    if (last == LP_NO_NODE)
        return true;
    free(lp_locate(page, last, lp_strategy_named(NULL, NULL), LP_SYNTAX_XPATH));
    g_autoptr(lp_comparison) comparison = lp_comparison_new(matcher, page, page);
    g_autoptr(lp_match) match =
        lp_comparison_match(comparison, &(lp_query){.targets = &last, .target_count = 1});
    return match->confidence >= 0 && match->confidence <= 1;
}

/* Takes a reader's result. Returns the law that it breaks, or NULL. */
static inline const char *page_broken_law(const lp_page *page, const lp_error *err)
{
    if (!page)
        return err->code != LP_OK && *err->message ? NULL : "a refusal says why";
    if (!page_is_a_tree(page))
        return "the nodes form a tree";
    g_autoptr(GString) text = lp_snapshot_write(page);
    if (!g_utf8_validate(text->str, (gssize)text->len, NULL))
        return "all text is UTF-8";
    g_autoptr(lp_page) again = lp_snapshot_read(text->str, text->len, NULL);
    g_autoptr(GString) text_again = again ? lp_snapshot_write(again) : NULL;
    if (!again || again->count != page->count || !g_string_equal(text, text_again))
        return "its snapshot reads back the same";
    return page_can_be_matched(page) ? NULL : "confidence is from 0 to 1";
}

#endif
