/* Katalon Recorder's neighbour locator: the target's place after or before a nearby text. */
#include "locator/published/generators.h"

#include "base/text.h"
#include "locator/query/spell.h"

enum { LONGEST_ANCHOR = 98, ANCHORS_EACH_WAY = 2 };

/* The text by which the element can serve as an anchor, or NULL. */
static char *anchor_text(const lp_page *page, lp_node element)
{
    static const lp_attribute excluded[] = {{"type", "hidden"},
                                            {"style", "display:none"},
                                            {"aria-hidden", "true"},
                                            {"href", "#"},
                                            {"class", "hidden"}};
    const lp_node_data *data = &page->nodes[element];
    if (data->kind != LP_ELEMENT || data->tree != LP_ROOT ||
        lp_text_has_word("main noscript script style header head footer meta body title ul iframe "
                         "link svg path nav p option br",
                         data->tag))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(excluded); i++)
        if (lp_text_equal(lp_page_attribute(page, element, excluded[i].name), excluded[i].value))
            return NULL;
    lp_node first = lp_first_text(page, element);
    g_autofree char *own =
        first == LP_NO_NODE ? NULL : lp_normalized_text(page, first, 4 * LONGEST_ANCHOR);
    g_autofree char *text =
        own && *own ? lp_normalized_text(page, element, 4 * LONGEST_ANCHOR) : NULL;
    return text && g_utf8_strlen(text, -1) <= LONGEST_ANCHOR && !g_ascii_isdigit(*text)
               ? g_steal_pointer(&text)
               : NULL;
}

static char *from_anchor(lp_target *target, lp_node anchor, const char *text)
{
    const lp_page *page = target->page;
    lp_node element = target->elements[0];
    g_autofree char *literal = lp_spell_xpath_string(text);
    g_autofree char *anchors =
        g_strdup_printf(".//*[normalize-space(text()) and normalize-space(.)=%s]", literal);
    guint anchor_rank = lp_target_rank(target, anchors, anchor);
    const char *axis = lp_page_contains(page, anchor, element) ? ""
                       : anchor < element                      ? "following::"
                                                               : "preceding::";
    g_autofree char *tag = lp_spell_xpath_tag(&page->nodes[element]);
    g_autofree char *along = g_strdup_printf("(%s)[%u]/%s%s", anchors, anchor_rank, axis, tag);
    g_autoptr(GArray) found = lp_target_find(target, along);
    for (guint i = 0; found && i < found->len; i++)
        if (g_array_index(found, lp_node, i) == element)
            return g_strdup_printf("%s[%u]", along, anchor < element ? i + 1 : found->len - i);
    return NULL;
}

/* The recorder proposes its first anchor unchecked. Here it is the first that works. */
char *lp_generate_katalon(lp_target *target)
{
    const lp_page *page = target->page;
    for (int way = -1; way <= 1; way += 2) {
        lp_node at = way < 0 ? target->elements[0] - 1 : page->nodes[target->elements[0]].end;
        for (int tried = 0; tried < ANCHORS_EACH_WAY && at > LP_ROOT && at < page->count;
             at += way) {
            g_autofree char *text = anchor_text(page, at);
            char *path = text ? from_anchor(target, at, text) : NULL;
            if (path)
                return path;
            tried += text != NULL;
        }
    }
    return NULL;
}
