#include "lab/mutate/page_parts.h"

#include "base/text.h"
#include "lab/mutate/mutate.h"
#include "page/element_state.h"

enum { MAX_ROW_NODES = 150, MAX_ROW_CLIMB = 6, SHORT_TEXT_BYTES = 80, ROW_TEXT_BYTES = 400 };

bool lp_part_is_control(const lp_page *page, lp_node element)
{
    const char *role = lp_page_attribute(page, element, "role");
    return (lp_element_is(page, element, "a button input select textarea summary") &&
            !lp_element_is_input(page, element, "hidden")) ||
           (role && lp_text_has_word("button link tab menuitem checkbox switch", role));
}

bool lp_part_is_content(const lp_page *page, lp_node node)
{
    if (page->nodes[node].kind != LP_ELEMENT || page->nodes[node].tree != LP_ROOT ||
        page->nodes[node].depth < 3 || page->nodes[node].flags & LP_FOREIGN ||
        lp_element_is(page, node, "script style link meta noscript template br col colgroup"))
        return false;
    while (page->nodes[node].depth > 2)
        node = page->nodes[node].parent;
    return lp_element_is(page, node, "body");
}

static bool has_short_text_alone(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    if (data->end != element + 2 || data[1].kind != LP_TEXT)
        return false;
    g_autofree char *text = lp_text_squeeze(data[1].text);
    return *text && strlen(text) < SHORT_TEXT_BYTES;
}

GArray *lp_mutation_targets(const lp_page *page)
{
    GArray *targets = g_array_new(false, false, sizeof(lp_node));
    lp_node control_end = 0;
    LP_EACH_ELEMENT (page, LP_ROOT, element) {
        if (element < control_end || page->nodes[element].flags & LP_HIDDEN ||
            !lp_part_is_content(page, element))
            continue;
        bool is_control = lp_part_is_control(page, element);
        if (is_control || lp_element_is(page, element, "pre code"))
            control_end = page->nodes[element].end;
        if (is_control || lp_element_is(page, element, "h1 h2 h3 h4 h5 h6 label legend img") ||
            (lp_element_is(page, element, "td th li p div span dt dd strong") &&
             has_short_text_alone(page, element)))
            g_array_append_val(targets, element);
    }
    return targets;
}

static bool is_alike(const lp_page *page, lp_node a, lp_node b)
{
    if (!lp_text_equal(page->nodes[a].tag, page->nodes[b].tag))
        return false;
    if (lp_element_is(page, a, "tr li"))
        return true;
    lp_node x = a, y = b;
    do {
        x = lp_page_next_element(page, a, x);
        y = lp_page_next_element(page, b, y);
    } while (x != LP_NO_NODE && y != LP_NO_NODE &&
             lp_text_equal(page->nodes[x].tag, page->nodes[y].tag));
    return x == LP_NO_NODE && y == LP_NO_NODE;
}

lp_node lp_part_peer(const lp_page *page, lp_node element)
{
    lp_node before = page->nodes[element].previous, after = page->nodes[element].end;
    lp_node end = page->nodes[page->nodes[element].parent].end;
    while (after < end && page->nodes[after].kind != LP_ELEMENT)
        after = page->nodes[after].end;
    if (after < end && is_alike(page, element, after))
        return after;
    while (before != LP_NO_NODE && page->nodes[before].kind != LP_ELEMENT)
        before = page->nodes[before].previous;
    return before != LP_NO_NODE && is_alike(page, element, before) ? before : LP_NO_NODE;
}

static bool is_row(const lp_page *page, lp_node element)
{
    lp_node peer = lp_part_peer(page, element);
    if (peer == LP_NO_NODE || lp_element_is(page, element, "td th"))
        return false;
    g_autofree char *text = lp_page_text(page, element, ROW_TEXT_BYTES);
    g_autofree char *other = lp_page_text(page, peer, ROW_TEXT_BYTES);
    return *text && !lp_text_equal(text, other);
}

lp_node lp_part_row(const lp_page *page, lp_node element)
{
    lp_node nearest = LP_NO_NODE;
    for (int climb = 0; climb < MAX_ROW_CLIMB && page->nodes[element].depth > 2 &&
                        page->nodes[element].end - element <= MAX_ROW_NODES;
         climb++, element = page->nodes[element].parent) {
        if (lp_element_is(page, element, "tr") && is_row(page, element))
            return element;
        if (nearest == LP_NO_NODE && is_row(page, element))
            nearest = element;
    }
    return nearest;
}

static bool is_template(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    for (unsigned i = 0; i < data->attribute_count; i++)
        if (strstr(data->attributes[i].name, "x-test-tpl"))
            return true;
    return strchr(data->tag, '-') ||
           lp_element_is(page, element,
                         "article aside dialog footer form header main nav section table");
}

lp_node lp_part_template(const lp_page *page, lp_node element)
{
    lp_node above = page->nodes[element].parent;
    while (page->nodes[above].depth > 3 && !is_template(page, above))
        above = page->nodes[above].parent;
    return page->nodes[above].depth >= 3 ? above : LP_NO_NODE;
}

char *lp_part_purpose(const lp_page *page, lp_node element)
{
    const char *address = lp_page_attribute(page, element, "href");
    if (address && strlen(address) > 2 && !g_str_has_prefix(address, "javascript:"))
        return g_strdup(address);
    g_autofree char *text = lp_page_text(page, element, ROW_TEXT_BYTES);
    lp_node row = lp_part_row(page, element);
    g_autofree char *row_text = row == LP_NO_NODE ? NULL : lp_page_text(page, row, ROW_TEXT_BYTES);
    GString *purpose = g_string_new(NULL);
    g_string_printf(purpose, "%s\n%s\n%s", page->nodes[element].tag, text,
                    row_text ? row_text : "");
    const char *names[] = {"name", "value", "placeholder", "aria-label", "title", "src", "class"};
    for (size_t i = 0; !*text && i < G_N_ELEMENTS(names); i++) {
        const char *value = lp_page_attribute(page, element, names[i]);
        g_string_append_printf(purpose, "\n%s", value ? value : "");
    }
    return g_string_free(purpose, false);
}
