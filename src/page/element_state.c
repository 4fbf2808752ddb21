#include "page/element_state.h"

#include "base/text.h"

bool lp_element_is(const lp_page *page, lp_node element, const char *tags)
{
    const lp_node_data *data = &page->nodes[element];
    return data->kind == LP_ELEMENT && !(data->flags & LP_FOREIGN) &&
           lp_text_has_word(tags, data->tag);
}

bool lp_element_is_input(const lp_page *page, lp_node element, const char *types)
{
    if (!lp_element_is(page, element, "input"))
        return false;
    const char *type = lp_page_attribute(page, element, "type");
    g_autofree char *lower = g_ascii_strdown(type && *type ? type : "text", -1);
    return lp_text_has_word(types, lower);
}

const char *lp_element_namespace(const lp_page *page, lp_node element)
{
    if (!(page->nodes[element].flags & LP_FOREIGN))
        return "http://www.w3.org/1999/xhtml";
    while (element != LP_ROOT && strcmp(page->nodes[element].tag, "svg") != 0 &&
           strcmp(page->nodes[element].tag, "math") != 0)
        element = page->nodes[element].parent;
    return lp_text_equal(page->nodes[element].tag, "math") ? "http://www.w3.org/1998/Math/MathML"
                                                           : "http://www.w3.org/2000/svg";
}

bool lp_element_is_link(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    return lp_text_has_word("a area", data->tag) &&
           (lp_page_attribute(page, element, "href") ||
            (data->flags & LP_FOREIGN && lp_page_attribute(page, element, "xlink:href")));
}

bool lp_element_can_be_disabled(const lp_page *page, lp_node element)
{
    return lp_element_is(page, element, "button input select textarea optgroup option fieldset");
}

static bool has(const lp_page *page, lp_node element, const char *name, lp_budget *budget)
{
    return lp_budget_spend(budget, 4 + page->nodes[element].attribute_count) &&
           lp_page_attribute(page, element, name);
}

bool lp_element_is_disabled(const lp_page *page, lp_node element, lp_budget *budget)
{
    if (!lp_element_can_be_disabled(page, element))
        return false;
    if (has(page, element, "disabled", budget))
        return true;
    for (lp_node at = element; at > page->nodes[element].tree; at = page->nodes[at].parent) {
        lp_node parent = page->nodes[at].parent;
        bool in_legend = page->nodes[at].position == 1 && lp_element_is(page, at, "legend");
        if (has(page, parent, "disabled", budget) && !in_legend &&
            lp_element_is(page, parent, "fieldset optgroup select"))
            return true;
    }
    return false;
}

/* A drop-down list shows its last selected option, or else its first that is not disabled. */
static bool is_selected_in_file(const lp_page *page, lp_node option, lp_budget *budget)
{
    lp_node list = page->nodes[option].parent;
    if (lp_element_is(page, list, "optgroup"))
        list = page->nodes[list].parent;
    if (!lp_element_is(page, list, "select") || has(page, list, "multiple", budget))
        return has(page, option, "selected", budget);
    const char *size = lp_page_attribute(page, list, "size");
    bool drops_down = !size || g_ascii_strtoll(size, NULL, 10) <= 1;
    lp_node shown = LP_NO_NODE;
    LP_EACH_ELEMENT (page, list, other) {
        if (lp_budget_spent(budget))
            break;
        if (has(page, other, "selected", budget) ||
            (shown == LP_NO_NODE && drops_down && lp_element_is(page, other, "option") &&
             !has(page, other, "disabled", budget)))
            shown = other;
    }
    return shown == option;
}

bool lp_element_is_checked(const lp_page *page, lp_node element, lp_budget *budget)
{
    if (page->has_layout)
        return page->nodes[element].flags & LP_CHECKED;
    if (lp_element_is(page, element, "option"))
        return is_selected_in_file(page, element, budget);
    return lp_element_is_input(page, element, "checkbox radio") &&
           has(page, element, "checked", budget);
}

bool lp_element_is_writable(const lp_page *page, lp_node element, lp_budget *budget)
{
    if (lp_element_is(page, element, "input textarea"))
        return !lp_element_is_input(page, element,
                                    "hidden range color checkbox radio file submit image reset "
                                    "button") &&
               !has(page, element, "readonly", budget) &&
               !lp_element_is_disabled(page, element, budget);
    while (element != LP_ROOT && !has(page, element, "contenteditable", budget))
        element = page->nodes[element].parent;
    const char *editable = lp_page_attribute(page, element, "contenteditable");
    return editable && g_ascii_strcasecmp(editable, "false") != 0;
}

const char *lp_element_language(const lp_page *page, lp_node element, bool xml_only,
                                lp_budget *budget)
{
    for (; element != LP_ROOT; element = page->nodes[element].parent) {
        if (page->nodes[element].flags & LP_FOREIGN && has(page, element, "xml:lang", budget))
            return lp_page_attribute(page, element, "xml:lang");
        if (has(page, element, "lang", budget) && !xml_only)
            return lp_page_attribute(page, element, "lang");
    }
    return NULL;
}

bool lp_language_matches(const char *language, const char *range)
{
    size_t length = strlen(range);
    return language && g_ascii_strncasecmp(language, range, length) == 0 &&
           (!language[length] || language[length] == '-');
}
