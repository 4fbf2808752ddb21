#include "page/role.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BUTTON_NODES = 16 };

/* The tables are sorted by name. */
typedef struct {
    const char *name;
    lp_role role;
} entry;

static const entry tags[] = {
    {"a", LP_ROLE_LINK},          {"area", LP_ROLE_LINK},       {"aside", LP_ROLE_LANDMARK},
    {"base", LP_ROLE_UNSEEN},     {"button", LP_ROLE_BUTTON},   {"canvas", LP_ROLE_IMAGE},
    {"caption", LP_ROLE_HEADING}, {"dialog", LP_ROLE_LANDMARK}, {"dl", LP_ROLE_LIST},
    {"footer", LP_ROLE_LANDMARK}, {"form", LP_ROLE_LANDMARK},   {"h1", LP_ROLE_HEADING},
    {"h2", LP_ROLE_HEADING},      {"h3", LP_ROLE_HEADING},      {"h4", LP_ROLE_HEADING},
    {"h5", LP_ROLE_HEADING},      {"h6", LP_ROLE_HEADING},      {"head", LP_ROLE_UNSEEN},
    {"header", LP_ROLE_LANDMARK}, {"img", LP_ROLE_IMAGE},       {"input", LP_ROLE_TEXTBOX},
    {"label", LP_ROLE_LABEL},     {"legend", LP_ROLE_HEADING},  {"li", LP_ROLE_ITEM},
    {"link", LP_ROLE_UNSEEN},     {"main", LP_ROLE_LANDMARK},   {"menu", LP_ROLE_LIST},
    {"meta", LP_ROLE_UNSEEN},     {"nav", LP_ROLE_LANDMARK},    {"noscript", LP_ROLE_UNSEEN},
    {"ol", LP_ROLE_LIST},         {"option", LP_ROLE_OPTION},   {"picture", LP_ROLE_IMAGE},
    {"script", LP_ROLE_UNSEEN},   {"select", LP_ROLE_SELECT},   {"style", LP_ROLE_UNSEEN},
    {"summary", LP_ROLE_BUTTON},  {"svg", LP_ROLE_IMAGE},       {"table", LP_ROLE_TABLE},
    {"td", LP_ROLE_CELL},         {"template", LP_ROLE_UNSEEN}, {"textarea", LP_ROLE_TEXTBOX},
    {"th", LP_ROLE_CELL},         {"title", LP_ROLE_UNSEEN},    {"tr", LP_ROLE_ROW},
    {"ul", LP_ROLE_LIST},         {"video", LP_ROLE_IMAGE},
};

static const entry aria_roles[] = {
    {"banner", LP_ROLE_LANDMARK},
    {"button", LP_ROLE_BUTTON},
    {"cell", LP_ROLE_CELL},
    {"checkbox", LP_ROLE_CHECKBOX},
    {"columnheader", LP_ROLE_CELL},
    {"combobox", LP_ROLE_SELECT},
    {"complementary", LP_ROLE_LANDMARK},
    {"contentinfo", LP_ROLE_LANDMARK},
    {"dialog", LP_ROLE_LANDMARK},
    {"form", LP_ROLE_LANDMARK},
    {"grid", LP_ROLE_TABLE},
    {"gridcell", LP_ROLE_CELL},
    {"heading", LP_ROLE_HEADING},
    {"img", LP_ROLE_IMAGE},
    {"link", LP_ROLE_LINK},
    {"list", LP_ROLE_LIST},
    {"listbox", LP_ROLE_SELECT},
    {"listitem", LP_ROLE_ITEM},
    {"main", LP_ROLE_LANDMARK},
    {"menu", LP_ROLE_LIST},
    {"menubar", LP_ROLE_LIST},
    {"menuitem", LP_ROLE_LINK},
    {"menuitemcheckbox", LP_ROLE_CHECKBOX},
    {"menuitemradio", LP_ROLE_RADIO},
    {"navigation", LP_ROLE_LANDMARK},
    {"option", LP_ROLE_OPTION},
    {"radio", LP_ROLE_RADIO},
    {"row", LP_ROLE_ROW},
    {"rowheader", LP_ROLE_CELL},
    {"search", LP_ROLE_LANDMARK},
    {"searchbox", LP_ROLE_TEXTBOX},
    {"spinbutton", LP_ROLE_TEXTBOX},
    {"switch", LP_ROLE_CHECKBOX},
    {"tab", LP_ROLE_LINK},
    {"table", LP_ROLE_TABLE},
    {"tablist", LP_ROLE_LIST},
    {"textbox", LP_ROLE_TEXTBOX},
    {"treeitem", LP_ROLE_LINK},
};

static const entry input_types[] = {
    {"button", LP_ROLE_BUTTON}, {"checkbox", LP_ROLE_CHECKBOX}, {"hidden", LP_ROLE_UNSEEN},
    {"image", LP_ROLE_BUTTON},  {"radio", LP_ROLE_RADIO},       {"reset", LP_ROLE_BUTTON},
    {"submit", LP_ROLE_BUTTON},
};

static const char *const inline_tags[] = {
    "a",    "abbr",   "b",   "bdi", "bdo",  "cite", "code", "data", "del",  "dfn",
    "em",   "font",   "i",   "ins", "kbd",  "mark", "q",    "s",    "samp", "small",
    "span", "strong", "sub", "sup", "time", "tt",   "u",    "var",  "wbr"};

static int compare_name(const void *name, const void *row)
{
    return g_ascii_strcasecmp(name, *(const char *const *)row);
}

#define FIND(table, name) bsearch(name, table, G_N_ELEMENTS(table), sizeof *(table), compare_name)

lp_role lp_role_of(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    const char *role = lp_page_attribute(page, element, "role");
    const char *type = lp_page_attribute(page, element, "type");
    const char *editable = lp_page_attribute(page, element, "contenteditable");
    const entry *found = NULL;
    if (strcmp(data->tag, "input") == 0) {
        if (data->listing && data->listing->is_button == 1)
            return LP_ROLE_BUTTON;
        found = type ? FIND(input_types, type) : NULL;
    } else if (editable && strcmp(editable, "false") != 0) {
        return LP_ROLE_TEXTBOX;
    } else if (role) {
        found = FIND(aria_roles, role);
    }
    if (!found)
        found = FIND(tags, data->tag);
    if (found)
        return found->role;
    /* On a page or a large part of one, a handler listens for what is inside. */
    bool may_be_button = data->end - element <= MOST_BUTTON_NODES && strcmp(data->tag, "body") != 0;
    return may_be_button && lp_page_attribute(page, element, "onclick") ? LP_ROLE_BUTTON
                                                                        : LP_ROLE_NONE;
}

bool lp_tag_is_inline(const char *tag)
{
    return FIND(inline_tags, tag) != NULL;
}
