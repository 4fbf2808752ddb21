/* The locator parsers and what they feed: finds, grades and claims. */
#include "fuzz/chain_laws.h"
#include "fuzz/fuzz.h"
#include "locator/query/locator.h"
#include "match/claim/claim.h"
#include "page/html_tree.h"

#include <string.h>

static void check_claim(const char *strategy, const char *text, const lp_page *page)
{
    static lp_alignment *alignment;
    if (!alignment)
        alignment = lp_alignment_new(page, LP_ROOT, page, LP_ROOT);
    g_autoptr(lp_conditions) conditions = lp_conditions_read(strategy, text);
    for (int i = 3; conditions && i + 1 < alignment->old->count; i++)
        lp_claim_free(lp_claim_check(alignment, &(lp_query){.conditions = conditions},
                                     &alignment->old->elements[i], &alignment->new->elements[i + 1],
                                     false));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char html[] = "<p id=a class='b c' lang=en>1<a href=x>é😀</a><!----><input checked>"
                               "<select><option>2</select><svg><a xlink:href=y>";
    static lp_page *page;
    if (!page)
        page = lp_html_tree(html, strlen(html), NULL, NULL);
    g_autofree char *text = g_strndup((const char *)data, size);
    for (int i = 0; i < 2 && text; i++) {
        g_autoptr(lp_locator) locator = lp_locator_parse(i ? "xpath" : "css selector", text, NULL);
        g_autoptr(GArray) found = locator ? lp_locator_find(locator, page, LP_ROOT, NULL) : NULL;
        g_assert(!locator || lp_locator_grade(locator).reason);
        for (guint j = 1; found && j < found->len; j++)
            g_assert(g_array_index(found, lp_node, j - 1) < g_array_index(found, lp_node, j));
    }
    if (!text)
        return 0;
    check_chain_laws(text);
    static const char *const strategies[] = {"css selector", "xpath", "link text",
                                             LP_CHAIN_STRATEGY};
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++)
        check_claim(strategies[i], text, page);
    return 0;
}
