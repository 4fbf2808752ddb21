#include "page/describe.h"

#include "base/text.h"

enum { MAX_CHARACTERS = 50 };

char *lp_describe(const lp_page *page, lp_node element)
{
    static const char *const labels[] = {"aria-label", "value", "placeholder",
                                         "alt",        "title", "name"};
    g_autofree char *text = lp_page_text(page, element, 4 * MAX_CHARACTERS);
    const char *label = text;
    for (size_t i = 0; i < G_N_ELEMENTS(labels) && !(label && *label); i++)
        label = lp_page_attribute(page, element, labels[i]);
    if (!label || !*label)
        return g_strdup_printf("<%s>", page->nodes[element].tag);
    g_autofree char *shown = lp_text_printable(label, MAX_CHARACTERS);
    return g_strdup_printf("<%s> \"%s\"", page->nodes[element].tag, shown);
}
