/* The locator parsers and what they feed: finds and grades. */
#include "fuzz/chain_laws.h"
#include "fuzz/fuzz.h"
#include "locator/query/locator.h"
#include "page/html_tree.h"

#include <string.h>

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
    if (text)
        check_chain_laws(text);
    return 0;
}
