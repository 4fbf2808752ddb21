#include "match/published/repath_tree.h"

#include "base/text.h"

/* The encoder reads no further than this, and the string measures are quadratic. */
enum { MAX_TEXT_BYTES = 1000 };

static bool is_kept(const lp_node_data *data)
{
    return data->kind == LP_ELEMENT && !(data->flags & (LP_HIDDEN | LP_PLACEHOLDER)) &&
           !(data->rect.width < 5 || data->rect.height < 5) &&
           !lp_text_has_word("html head script style noscript template meta link title", data->tag);
}

/* The members' values, joined. */
static char *attribute(const lp_group_tree *tree, const lp_group *group, const char *name)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (lp_node at = group->inner; at >= group->outer; at = tree->page->nodes[at].parent) {
        const char *value = lp_page_attribute(tree->page, at, name);
        if (value && joined->len + strlen(value) <= MAX_TEXT_BYTES)
            g_string_prepend_c(g_string_prepend(joined, value), ' ');
    }
    g_autofree char *lower = g_utf8_strdown(joined->str, -1);
    return lp_text_squeeze(lower);
}

static void read_flags(const lp_group_tree *tree, lp_group *group)
{
    g_autofree char *href = attribute(tree, group, "href");
    g_autofree char *handler = attribute(tree, group, "onclick");
    g_autofree char *editable = attribute(tree, group, "contenteditable");
    g_autofree char *tab_index = attribute(tree, group, "tabindex");
    group->has_interactive_role =
        *group->texts[LP_G_ROLE] &&
        lp_text_has_word("button link menuitem menuitemcheckbox menuitemradio tab checkbox radio "
                         "textbox searchbox combobox switch option slider spinbutton treeitem",
                         group->texts[LP_G_ROLE]);
    group->is_interactive =
        lp_text_has_word("input textarea select button", group->tag) ||
        (*href && !lp_text_equal(href, "#") && !g_str_has_prefix(href, "javascript")) || *handler ||
        lp_text_equal(editable, "true") || g_ascii_isdigit(*tab_index) ||
        group->has_interactive_role;
    group->is_enabled = !lp_page_attribute(tree->page, group->inner, "disabled");
}

static void read_texts(const lp_group_tree *tree, lp_group *group)
{
    static const char *const names[] = {"id",         "data-testid", "name",        "class",
                                        "aria-label", "title",       "placeholder", "alt",
                                        "value",      "role",        "type",        "for"};
    static const char *const other_test_ids[] = {"data-test", "data-qa"};
    char **texts = group->texts;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        texts[i] = attribute(tree, group, names[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(other_test_ids) && !*texts[LP_G_TEST_ID]; i++) {
        g_free(texts[LP_G_TEST_ID]);
        texts[LP_G_TEST_ID] = attribute(tree, group, other_test_ids[i]);
    }
    g_autofree char *text = lp_page_text(tree->page, group->outer, MAX_TEXT_BYTES);
    bool is_input = lp_text_equal(tree->page->nodes[group->inner].tag, "input");
    texts[LP_G_OWN] = g_utf8_strdown(is_input && !*text ? texts[LP_G_VALUE] : text, -1);

    static const lp_group_text accessible[] = {LP_G_OWN, LP_G_ARIA_LABEL, LP_G_TITLE,
                                               LP_G_ALT, LP_G_VALUE,      LP_G_PLACEHOLDER};
    size_t first = 0;
    while (first + 1 < G_N_ELEMENTS(accessible) && !*texts[accessible[first]])
        first++;
    texts[LP_G_ACCESSIBLE] = g_strdup(texts[accessible[first]]);
    g_autofree char *full = g_strjoin(" ", texts[LP_G_OWN], texts[LP_G_PLACEHOLDER],
                                      texts[LP_G_ARIA_LABEL], texts[LP_G_TITLE], texts[LP_G_ALT],
                                      texts[LP_G_NAME], texts[LP_G_ID], texts[LP_G_TEST_ID], NULL);
    texts[LP_G_FULL] = lp_text_squeeze(full);
    texts[LP_G_XPATH] = lp_page_xpath(tree->page, group->outer);
}

static void group_free(void *data)
{
    lp_group *group = data;
    for (int i = 0; i < LP_GROUP_TEXTS; i++)
        g_free(group->texts[i]);
    g_ptr_array_unref(group->children);
    g_free(group);
}

static lp_group *add_group(lp_group_tree *tree, lp_node node, lp_group *parent)
{
    const lp_node_data *data = &tree->page->nodes[node];
    lp_group *group = g_new(lp_group, 1);
    *group = (lp_group){.outer = node,
                        .index = (int)tree->groups->len,
                        .parent = parent,
                        .children = g_ptr_array_new(),
                        .tag = data->tag,
                        .rect = data->rect};
    if (parent) {
        group->depth = parent->depth + 1;
        group->place = (int)parent->children->len;
        g_ptr_array_add(parent->children, group);
    }
    g_ptr_array_add(tree->groups, group);
    return group;
}

lp_group_tree *lp_group_tree_new(const lp_page *page)
{
    size_t count = (size_t)page->count;
    lp_group_tree *tree = g_new(lp_group_tree, 1);
    *tree = (lp_group_tree){page, g_ptr_array_new_with_free_func(group_free),
                            g_new0(lp_group *, count)};
    g_autofree lp_node *above = g_new0(lp_node, count); /* the nearest kept ancestor */
    g_autofree int *kept_children = g_new0(int, count);
    for (lp_node node = 1; node < page->count; node++) {
        lp_node parent = page->nodes[node].parent;
        above[node] = is_kept(&page->nodes[parent]) ? parent : above[parent];
        kept_children[above[node]] += is_kept(&page->nodes[node]);
    }
    for (lp_node node = 1; node < page->count; node++) {
        if (!is_kept(&page->nodes[node]))
            continue;
        lp_group *parent = tree->by_node[above[node]];
        bool folds = parent && kept_children[above[node]] == 1;
        tree->by_node[node] = folds ? parent : add_group(tree, node, parent);
        tree->by_node[node]->inner = node;
    }
    for (guint i = 0; i < tree->groups->len; i++) {
        read_texts(tree, tree->groups->pdata[i]);
        read_flags(tree, tree->groups->pdata[i]);
    }
    return tree;
}

void lp_group_tree_free(lp_group_tree *tree)
{
    g_ptr_array_unref(tree->groups);
    g_free(tree->by_node);
    g_free(tree);
}
