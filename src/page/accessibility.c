#include "page/accessibility.h"

#include "base/text.h"
#include "page/element_state.h"

enum { MAX_NAME_BYTES = 1000, MAX_ICON_NODES = 16 };

const char *lp_element_aria_role(const lp_page *page, lp_node element)
{
    static const struct {
        const char *role, *tags, *input_types;
    } roles[] = {
        {"button", "button", "button submit reset image file"},
        {"checkbox", "", "checkbox"},
        {"radio", "", "radio"},
        {"textbox", "textarea", "text email tel url"},
        {"searchbox", "", "search"},
        {"heading", "h1 h2 h3 h4 h5 h6", ""},
        {"navigation", "nav", ""},
    };
    const char *role = lp_page_attribute(page, element, "role");
    if (role)
        return role;
    if (lp_element_is_link(page, element))
        return "link";
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        if (lp_element_is(page, element, roles[i].tags) ||
            lp_element_is_input(page, element, roles[i].input_types))
            return roles[i].role;
    return NULL;
}

const char *lp_element_any_aria_role(const lp_page *page, lp_node element)
{
    static const struct {
        const char *role, *tags;
    } roles[] = {
        {"table", "table"},
        {"rowgroup", "thead tbody tfoot"},
        {"row", "tr"},
        {"cell", "td"},
        {"columnheader", "th"},
        {"list", "ul ol menu"},
        {"listitem", "li"},
        {"dialog", "dialog"},
        {"form", "form"},
        {"main", "main"},
        {"banner", "header"},
        {"contentinfo", "footer"},
        {"complementary", "aside"},
        {"region", "section"},
        {"article", "article"},
        {"group", "fieldset details"},
        {"combobox", "select"},
        {"option", "option"},
        {"img", "img svg"},
        {"paragraph", "p"},
        {"status", "output"},
        {"progressbar", "progress"},
    };
    const char *role = lp_element_aria_role(page, element);
    for (size_t i = 0; i < G_N_ELEMENTS(roles) && !role; i++)
        role = lp_element_is(page, element, roles[i].tags) ? roles[i].role : NULL;
    return role                                           ? role
           : lp_element_is_input(page, element, "number") ? "spinbutton"
           : lp_element_is_input(page, element, "range")  ? "slider"
                                                          : NULL;
}

bool lp_element_may_be_hidden(const lp_page *page, lp_node element)
{
    const char *style = lp_page_attribute(page, element, "style");
    return page->nodes[element].flags & LP_HIDDEN || lp_page_attribute(page, element, "hidden") ||
           lp_text_equal(lp_page_attribute(page, element, "aria-hidden"), "true") ||
           (!page->has_layout && style && (strstr(style, "none") || strstr(style, "hidden")));
}

bool lp_element_is_accessible(const lp_page *page, lp_node element)
{
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent)
        if (lp_element_may_be_hidden(page, at) ||
            (!page->has_layout && lp_element_is(page, at, "dialog details") &&
             !lp_page_attribute(page, at, "open")))
            return false;
    return true;
}

bool lp_element_takes_label(const lp_page *page, lp_node element)
{
    return lp_page_attribute(page, element, "aria-labelledby") ||
           lp_element_is(page, element, "input select textarea button meter output progress");
}

bool lp_element_labels(const lp_page *page, lp_node label, lp_node element)
{
    const char *ids = lp_page_attribute(page, element, "aria-labelledby");
    if (ids && lp_text_has_word(ids, lp_page_attribute(page, label, "id")))
        return true;
    return lp_text_equal(page->nodes[label].tag, "label") &&
           (lp_page_contains(page, label, element) ||
            lp_text_equal(lp_page_attribute(page, label, "for"),
                          lp_page_attribute(page, element, "id")));
}

static char *label_text(const lp_page *page, lp_node element)
{
    lp_node tree = page->nodes[element].tree;
    LP_EACH_ELEMENT (page, tree, label) {
        if (!lp_element_labels(page, label, element))
            continue;
        /* A label may hold its field, whose options are no part of the name. */
        g_autoptr(GString) text = g_string_new(NULL);
        for (lp_node at = label; at < page->nodes[label].end && text->len < MAX_NAME_BYTES; at++)
            if (label == element || !lp_page_contains(page, element, at))
                g_string_append(text, page->nodes[at].text);
        if (!lp_is_blank(text->str))
            return lp_text_squeeze(text->str);
    }
    return NULL;
}

char *lp_element_name(const lp_page *page, lp_node element)
{
    static const char *const hints[] = {"aria-label", "alt", "placeholder", "title"};
    char *label = lp_element_takes_label(page, element) ? label_text(page, element) : NULL;
    if (label)
        return label;
    const char *own = lp_page_attribute(page, element, "aria-label");
    if (!own && lp_element_is_input(page, element, "submit button reset"))
        own = lp_page_attribute(page, element, "value");
    g_autofree char *text =
        own ? lp_text_squeeze(own) : lp_page_text(page, element, MAX_NAME_BYTES);
    if (*text && (own || !lp_element_is(page, element, "select textarea")))
        return g_steal_pointer(&text);
    for (lp_node at = element; at < MIN(page->nodes[element].end, element + MAX_ICON_NODES); at++)
        for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
            if ((own = lp_page_attribute(page, at, hints[i])) && !lp_is_blank(own))
                return lp_text_squeeze(own);
    return g_strdup("");
}
