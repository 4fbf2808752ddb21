#include "locator/query/playwright_reading.h"

#include "base/text.h"
#include "page/accessibility.h"
#include "page/element_state.h"
#include "page/role.h"

#define UNREAD_TAGS "script style noscript head template"
#define NAMED_BY_CONTENT                                                                           \
    "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox "           \
    "menuitemradio option radio row rowheader switch tab tooltip treeitem"

char *lp_playwright_text(const lp_page *page, lp_node element, lp_budget *budget)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (lp_node at = element; at < page->nodes[element].end; at++) {
        const lp_node_data *data = &page->nodes[at];
        if (!lp_budget_spend(budget, 10 + strlen(data->text)))
            break;
        const char *value = *data->tag == 'i' && lp_element_is_input(page, at, "submit button")
                                ? lp_page_attribute(page, at, "value")
                                : NULL;
        if (*data->tag && lp_text_has_word(UNREAD_TAGS, data->tag))
            at = data->end - 1;
        else
            g_string_append(text, value ? value : data->text);
    }
    return lp_text_squeeze(text->str);
}

bool lp_playwright_text_passes(const char *text, const char *wanted, bool is_exact)
{
    if (!text)
        return false;
    g_autofree char *have = lp_text_squeeze(text), *want = lp_text_squeeze(wanted);
    if (is_exact)
        return lp_text_equal(have, want);
    g_autofree char *whole = g_utf8_strdown(have, -1), *part = g_utf8_strdown(want, -1);
    return strstr(whole, part);
}

static const char *filled(const lp_page *page, lp_node element, const char *attribute)
{
    const char *value = lp_page_attribute(page, element, attribute);
    return value && !lp_is_blank(value) ? value : NULL;
}

/* The elements that aria-labelledby names, in its order, or else the <label> elements. */
static GArray *label_elements(const lp_page *page, lp_node element, lp_budget *budget)
{
    GArray *labels = g_array_new(false, false, sizeof(lp_node));
    if (!lp_element_takes_label(page, element) || !lp_budget_spend(budget, (size_t)page->count))
        return labels;
    const char *ids = filled(page, element, "aria-labelledby");
    lp_node tree = page->nodes[element].tree;
    enum { MOST_IDS = 8 };
    g_auto(GStrv) each = g_strsplit(ids ? ids : "", " ", MOST_IDS);
    for (char **id = each; *id; id++)
        LP_EACH_ELEMENT (page, tree, label)
            if (lp_text_equal(lp_page_attribute(page, label, "id"), *id)) {
                g_array_append_val(labels, label);
                break;
            }
    if (labels->len || filled(page, element, "aria-label"))
        return labels;
    LP_EACH_ELEMENT (page, tree, label)
        if (lp_text_equal(page->nodes[label].tag, "label") &&
            lp_element_labels(page, label, element))
            g_array_append_val(labels, label);
    return labels;
}

GPtrArray *lp_playwright_labels(const lp_page *page, lp_node element, lp_budget *budget)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) labels = label_elements(page, element, budget);
    for (guint i = 0; i < labels->len; i++)
        g_ptr_array_add(texts, lp_playwright_text(page, g_array_index(labels, lp_node, i), budget));
    if (!texts->len && filled(page, element, "aria-label"))
        g_ptr_array_add(texts, g_strdup(filled(page, element, "aria-label")));
    return texts;
}

typedef struct {
    const lp_page *page;
    lp_budget *budget;
    GString *text;
    int runs;
    bool is_drawn_on; /* by a style, which may add an icon font's character */
} naming;

static void add_run(naming *n, const char *text, bool stands_apart)
{
    n->runs += !lp_is_blank(text);
    g_string_append_printf(n->text, stands_apart ? " %s " : "%s", text);
}

static const char *stated_name(const lp_page *page, lp_node element)
{
    const char *label = filled(page, element, "aria-label");
    return label || !lp_element_is(page, element, "img area") ? label
                                                              : filled(page, element, "alt");
}

static bool is_block(const lp_page *page, lp_node node)
{
    return node != LP_NO_NODE && *page->nodes[node].tag && !lp_tag_is_inline(page->nodes[node].tag);
}

/* `named` is left out, since a label may hold its own field. */
static void add_content(naming *n, lp_node top, lp_node named)
{
    const lp_page *page = n->page;
    bool takes_hidden = page->nodes[top].flags & LP_HIDDEN;
    for (lp_node at = top; at < page->nodes[top].end && lp_budget_spend(n->budget, 50); at++) {
        const lp_node_data *data = &page->nodes[at];
        if (is_block(page, at) || is_block(page, data->previous))
            g_string_append_c(n->text, ' ');
        if (data->kind != LP_ELEMENT) {
            add_run(n, data->text, false);
            continue;
        }
        bool is_left_out = at != top && (at == named || lp_text_has_word(UNREAD_TAGS, data->tag) ||
                                         (!takes_hidden && lp_element_may_be_hidden(page, at)));
        const char *stated = stated_name(page, at);
        if (!stated && at != named && data->end == at + 1)
            stated = filled(page, at, "title");
        if (stated && !is_left_out)
            add_run(n, stated, true);
        if (stated || is_left_out)
            at = data->end - 1;
        else if (!(data->flags & LP_FOREIGN))
            n->is_drawn_on |=
                data->look.is_known ? data->look.glyph != 0 : at != top && data->end == at + 1;
    }
    g_string_append_c(n->text, ' ');
}

static void add_native_name(naming *n, lp_node element)
{
    const lp_page *page = n->page;
    const char *own = lp_element_is_input(page, element, "submit button reset")
                          ? filled(page, element, "value")
                      : lp_element_is_input(page, element, "image") ? filled(page, element, "alt")
                                                                    : stated_name(page, element);
    if (own) {
        add_run(n, own, true);
    } else if (lp_text_has_word(NAMED_BY_CONTENT, lp_playwright_role(page, element))) {
        add_content(n, element, element);
    } else if (lp_element_is(page, element, "fieldset table figure")) {
        LP_EACH_CHILD (page, element, child)
            if (lp_element_is(page, child, "legend caption figcaption"))
                add_content(n, child, element);
    }
}

char *lp_playwright_name(const lp_page *page, lp_node element, lp_budget *budget, bool *is_sure)
{
    g_autoptr(GString) text = g_string_new(NULL);
    naming n = {page, budget, text, 0, false};
    g_autoptr(GArray) labels = label_elements(page, element, budget);
    for (guint i = 0; i < labels->len; i++)
        add_content(&n, g_array_index(labels, lp_node, i), element);
    if (!n.runs && filled(page, element, "aria-label"))
        add_run(&n, filled(page, element, "aria-label"), true);
    if (!n.runs)
        add_native_name(&n, element);
    static const char *const hints[] = {"title", "placeholder"};
    for (size_t i = 0; i < G_N_ELEMENTS(hints) && !n.runs; i++)
        if (filled(page, element, hints[i]) && !n.is_drawn_on)
            add_run(&n, filled(page, element, hints[i]), true);
    if (is_sure)
        *is_sure = n.runs == 1 && !n.is_drawn_on;
    return lp_text_squeeze(text->str);
}

static bool is_in_section(const lp_page *page, lp_node element)
{
    for (lp_node at = page->nodes[element].parent; at != LP_ROOT; at = page->nodes[at].parent)
        if (lp_element_is(page, at, "article aside main nav section"))
            return true;
    return false;
}

const char *lp_playwright_role(const lp_page *page, lp_node element)
{
    const char *role = lp_element_any_aria_role(page, element);
    if (!role || lp_page_attribute(page, element, "role"))
        return role;
    if ((lp_element_is(page, element, "form section") && !filled(page, element, "aria-label") &&
         !filled(page, element, "aria-labelledby")) ||
        (lp_element_is(page, element, "header footer") && is_in_section(page, element)))
        return NULL;
    if (lp_element_is(page, element, "select") && lp_page_attribute(page, element, "multiple"))
        return "listbox";
    if (lp_element_is(page, element, "input") && lp_page_attribute(page, element, "list"))
        return "combobox";
    return lp_text_equal(role, "columnheader") &&
                   lp_text_equal(lp_page_attribute(page, element, "scope"), "row")
               ? "rowheader"
               : role;
}

bool lp_element_is_seen(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    if (!page->has_layout)
        return lp_element_is_accessible(page, element);
    return !(data->flags & LP_HIDDEN) && data->rect.width > 0 && data->rect.height > 0;
}
