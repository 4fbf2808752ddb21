#include "reach/openers.h"

#include "base/text.h"
#include "page/accessibility.h"
#include "page/element_state.h"
#include "page/role.h"

/* How far above a hidden panel its opener may stand, where nothing ties them but their place. */
enum { MOST_LEVELS_APART = 2, MOST_OPENER_NODES = 40 };

static bool attribute_is(const lp_page *page, lp_node element, const char *name, const char *values)
{
    return lp_text_has_word(values, lp_page_attribute(page, element, name));
}

static bool could_do_more(const lp_page *page, lp_node element)
{
    const char *address = lp_page_attribute(page, element, "href");
    bool leaves = address && *address && (*address != '#' || address[1] == '/') &&
                  !g_str_has_prefix(address, "javascript:void");
    bool submits = lp_element_is(page, element, "button") &&
                   !attribute_is(page, element, "type", "button") &&
                   (lp_enclosing(page, element, "form") != LP_NO_NODE ||
                    lp_page_attribute(page, element, "form"));
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    /* A dialog is a step of a task, as when it asks whether to delete. */
    return leaves || submits || lp_role_is_field(lp_role_of(page, element)) ||
           lp_element_is(page, element, "input tr") ||
           lp_page_attribute(page, element, "aria-pressed") ||
           lp_page_attribute(page, element, "aria-checked") ||
           attribute_is(page, element, "aria-haspopup", "dialog") ||
           attribute_is(page, element, "aria-disabled", "true") ||
           lp_element_is_disabled(page, element, &budget) ||
           page->nodes[element].end - element > MOST_OPENER_NODES;
}

/* Bootstrap, Ant Design and their kin mark an opener in these ways. */
static bool has_library_mark(const lp_page *page, lp_node element)
{
    static const char kinds[] = "dropdown collapse tab pill offcanvas";
    const char *classes = lp_page_attribute(page, element, "class");
    return attribute_is(page, element, "data-toggle", kinds) ||
           attribute_is(page, element, "data-bs-toggle", kinds) ||
           (classes && (strstr(classes, "dropdown-toggle") || strstr(classes, "dropdown-trigger") ||
                        strstr(classes, "menu-trigger")));
}

lp_opener_state lp_opener_state_of(const lp_page *page, lp_node element)
{
    if (page->nodes[element].kind != LP_ELEMENT)
        return LP_NO_OPENER;
    bool is_summary = lp_element_is(page, element, "summary");
    bool is_tab = attribute_is(page, element, "role", "tab");
    bool reveals = is_summary || is_tab || lp_page_attribute(page, element, "aria-expanded") ||
                   attribute_is(page, element, "aria-haspopup", "true menu listbox tree grid") ||
                   lp_page_attribute(page, element, "popovertarget") ||
                   has_library_mark(page, element);
    if (!reveals || could_do_more(page, element))
        return LP_NO_OPENER;
    bool is_open = is_summary ? lp_page_attribute(page, page->nodes[element].parent, "open") != NULL
                              : attribute_is(page, element, "aria-expanded", "true") ||
                                    attribute_is(page, element, "aria-selected", "true");
    return is_open ? LP_OPEN : LP_CLOSED;
}

bool lp_opener_names_its_panel(const lp_page *page, lp_node opener)
{
    return lp_element_is(page, opener, "summary") || attribute_is(page, opener, "role", "tab") ||
           lp_page_attribute(page, opener, "aria-haspopup") ||
           lp_page_attribute(page, opener, "aria-controls") ||
           lp_page_attribute(page, opener, "popovertarget") || has_library_mark(page, opener);
}

bool lp_opener_is_of_menu(const lp_page *page, lp_node opener)
{
    const char *classes = lp_page_attribute(page, opener, "class");
    return lp_page_attribute(page, opener, "aria-haspopup") ||
           attribute_is(page, opener, "data-toggle", "dropdown") ||
           attribute_is(page, opener, "data-bs-toggle", "dropdown") ||
           (classes && strstr(classes, "dropdown"));
}

GArray *lp_openers_in(const lp_obstacles *obstacles, const lp_page *page, lp_node scope)
{
    GArray *openers = g_array_new(false, false, sizeof(lp_node));
    for (lp_node at = scope; at < page->nodes[scope].end; at++)
        if (lp_opener_state_of(page, at) == LP_CLOSED &&
            lp_reach_of(obstacles, page, at) == LP_IN_REACH)
            g_array_append_val(openers, at);
    return openers;
}

static bool is_tied_to(const lp_page *page, lp_node opener, lp_node panel)
{
    static const char *const by_id[] = {"aria-controls", "aria-owns", "popovertarget"};
    static const char *const by_selector[] = {"href", "data-target", "data-bs-target"};
    const char *id = lp_page_attribute(page, panel, "id");
    for (size_t i = 0; id && i < G_N_ELEMENTS(by_id); i++) {
        const char *selector = lp_page_attribute(page, opener, by_selector[i]);
        if (lp_text_has_word(lp_page_attribute(page, opener, by_id[i]), id) ||
            (selector && *selector == '#' && lp_text_equal(selector + 1, id)))
            return true;
    }
    return lp_text_has_word(lp_page_attribute(page, panel, "aria-labelledby"),
                            lp_page_attribute(page, opener, "id")) ||
           (lp_element_is(page, opener, "summary") && page->nodes[opener].parent == panel);
}

/* The only opener in the least part of the page that holds the panel and any. */
static lp_node opener_beside(const lp_page *page, const GArray *openers, lp_node panel)
{
    lp_node around = panel;
    for (int level = 0; level < MOST_LEVELS_APART && around != LP_ROOT; level++) {
        around = page->nodes[around].parent;
        lp_node found = LP_NO_NODE;
        for (unsigned i = 0; i < openers->len; i++) {
            lp_node opener = g_array_index(openers, lp_node, i);
            if (!lp_page_contains(page, around, opener))
                continue;
            if (found != LP_NO_NODE || lp_page_attribute(page, opener, "aria-controls"))
                return LP_NO_NODE;
            found = opener;
        }
        if (found != LP_NO_NODE)
            return found;
    }
    return LP_NO_NODE;
}

lp_node lp_opener_for(const lp_obstacles *obstacles, const lp_page *page, lp_node element)
{
    g_autoptr(GArray) openers = lp_openers_in(obstacles, page, LP_ROOT);
    lp_node panel = LP_NO_NODE;
    for (lp_node at = element; at != LP_ROOT; at = page->nodes[at].parent) {
        for (unsigned i = 0; i < openers->len; i++)
            if (is_tied_to(page, g_array_index(openers, lp_node, i), at))
                return g_array_index(openers, lp_node, i);
        if (page->nodes[at].kind == LP_ELEMENT && lp_reach_of(obstacles, page, at) != LP_IN_REACH)
            panel = at;
    }
    /* A control that is hidden all by itself is in no panel. */
    return panel == LP_NO_NODE || panel == element ? LP_NO_NODE
                                                   : opener_beside(page, openers, panel);
}

lp_opener_state lp_opener_state_on(const lp_page *other, const lp_page *page, lp_node opener)
{
    g_autofree char *name = lp_element_name(page, opener);
    lp_opener_state found = LP_NO_OPENER;
    for (lp_node at = LP_ROOT; at < other->count; at++) {
        lp_opener_state state =
            other->nodes[at].flags & LP_HIDDEN ? LP_NO_OPENER : lp_opener_state_of(other, at);
        g_autofree char *other_name = state > found ? lp_element_name(other, at) : NULL;
        if (lp_text_equal(name, other_name) &&
            (*name || !g_strcmp0(lp_page_attribute(page, opener, "class"),
                                 lp_page_attribute(other, at, "class"))))
            found = state;
    }
    return found;
}
