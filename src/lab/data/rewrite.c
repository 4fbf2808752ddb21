#include "lab/data/rewrite.h"

#include "base/text.h"
#include "page/builder.h"
#include "page/test_attributes.h"

static char *swap_word(const lp_node_edit *edit, const char *text)
{
    const char *at = strcasestr(text, edit->swapped);
    return at ? g_strdup_printf("%.*s%s%s", (int)(at - text), text, edit->word,
                                at + strlen(edit->swapped))
              : NULL;
}

/* An identifier that lacks the swapped word still has to differ, and does so at its end. */
static char *swap_ending(const lp_node_edit *edit, const char *text)
{
    size_t length = strcspn(text, "?");
    while (length > 0 && !g_ascii_isalnum(text[length - 1]))
        length--;
    while (length > 0 && g_ascii_isalnum(text[length - 1]))
        length--;
    return g_strdup_printf("%.*s%s", (int)length, text, edit->word);
}

static char *edited_value(const lp_node_edit *edit, const lp_attribute *attribute)
{
    const char *name = attribute->name, *value = NULL;
    bool is_identifier = lp_text_has_word("id name for", name) || lp_attribute_is_test_id(name);
    if (edit->swapped) {
        char *swapped = swap_word(edit, attribute->value);
        if (swapped || is_identifier || lp_text_equal(name, "href"))
            return swapped ? swapped : swap_ending(edit, attribute->value);
    } else if (is_identifier) {
        value = edit->gains_id ? NULL : edit->word;
    } else if (lp_text_has_word("aria-label title alt placeholder", name)) {
        value = edit->text;
    } else if (lp_text_has_word("href src value onclick", name) ||
               g_str_has_prefix(name, "data-")) {
        value = edit->address;
    } else if (lp_text_equal(name, "class")) {
        value = edit->class;
    }
    return g_strdup(value ? value : attribute->value);
}

static void copy_element(lp_builder *builder, const lp_page *page, lp_node node,
                         const lp_page_edit *edits, const lp_node_edit *edit)
{
    const lp_node_data *data = &page->nodes[node];
    for (unsigned i = 0; i < data->attribute_count; i++) {
        g_autofree char *value = edited_value(edit, &data->attributes[i]);
        if (edit->is_bare && !lp_text_has_word("class aria-label title alt placeholder value src",
                                               data->attributes[i].name))
            continue;
        if (!edits->drops_styling || lp_text_has_word("id name for type", data->attributes[i].name))
            lp_builder_add_attribute(builder, data->attributes[i].name, value);
    }
    if (edit->gains_id && !lp_page_attribute(page, node, "id"))
        lp_builder_add_attribute(builder, "id", edit->word);
    if (edit->label && !lp_page_attribute(page, node, "aria-label"))
        lp_builder_add_attribute(builder, "aria-label", edit->label);
    if (data->listing) {
        lp_builder_set_listing(builder, data->listing);
    } else if (edits->makes_list) {
        g_autofree char *xpath = lp_page_xpath(page, node);
        g_autofree char *text = lp_page_text(page, node, 256);
        lp_builder_set_listing(builder,
                               &(lp_listing){.xpath = xpath, .text = text, .is_button = -1});
    }
}

static void add_icon(lp_builder *builder, lp_node_data holder, int depth, const char *class)
{
    lp_node_data *icon = lp_builder_add(builder, LP_ELEMENT, depth, "i", NULL);
    g_assert(icon);
    icon->flags = holder.flags & LP_HIDDEN;
    icon->rect = holder.rect;
    lp_builder_add_attribute(builder, "class", class);
}

/* Fills `moved` with each node's place in the copy. */
static lp_page *copy_page(const lp_page *page, const lp_page_edit *edits, lp_node *moved)
{
    g_autoptr(lp_builder) builder = lp_builder_new(page->url);
    g_autofree int *depths = g_new0(int, (size_t)page->count);
    lp_node count = 1;
    for (lp_node node = 0; node < page->count; node++)
        moved[node] = LP_NO_NODE;
    for (lp_node node = 1; node < page->count; node++) {
        const lp_node_data *data = &page->nodes[node];
        const lp_node_edit *edit = edits->nodes ? &edits->nodes[node] : &(lp_node_edit){0};
        depths[node] = depths[data->parent] + (edit->fate != LP_UNWRAP);
        if (edit->fate == LP_DROP)
            node = data->end - 1;
        if (edit->fate == LP_DROP || edit->fate == LP_UNWRAP)
            continue;
        g_autofree char *swapped = edit->swapped ? swap_word(edit, data->text) : NULL;
        const char *text = swapped ? swapped : edit->text ? edit->text : data->text;
        const char *name = data->kind == LP_TEXT ? text : edit->tag ? edit->tag : data->tag;
        lp_node_data *copy = lp_builder_add(builder, data->kind, depths[node], name, NULL);
        g_assert(copy); /* no deeper or larger than the original */
        moved[node] = count++;
        copy->flags = edit->fate == LP_ANONYMISE ? LP_PLACEHOLDER : data->flags;
        if (page->is_list || edits->makes_list)
            copy->position = data->position;
        if (data->kind != LP_ELEMENT || edit->fate == LP_ANONYMISE)
            continue;
        if (!edits->drops_layout)
            copy->rect = data->rect;
        copy_element(builder, page, node, edits, edit);
        if (edit->icon) {
            add_icon(builder, *copy, depths[node] + 1, edit->icon);
            count++;
        }
    }
    lp_page *copy = lp_builder_finish(builder);
    copy->is_list = page->is_list || edits->makes_list;
    return copy;
}

lp_pair *lp_pair_rewrite(const lp_pair *pair, const lp_page_edit *old, const lp_page_edit *new)
{
    g_autofree lp_node *old_moved = g_new(lp_node, (size_t)pair->old_page->count);
    g_autofree lp_node *new_moved = g_new(lp_node, (size_t)pair->new_page->count);
    lp_pair *copy = lp_pair_new(pair);
    copy->old_page = copy_page(pair->old_page, old, old_moved);
    copy->new_page = copy_page(pair->new_page, new, new_moved);
    for (guint i = 0; i < pair->cases->len; i++) {
        const lp_case *labelled = &g_array_index(pair->cases, lp_case, i);
        if (old_moved[labelled->target] == LP_NO_NODE)
            continue;
        lp_case *added = lp_pair_add_case(copy, old_moved[labelled->target], labelled->kind);
        added->line = labelled->line;
        for (guint k = 0; k < labelled->answers->len; k++) {
            lp_node answer = new_moved[g_array_index(labelled->answers, lp_node, k)];
            if (answer != LP_NO_NODE)
                g_array_append_val(added->answers, answer);
        }
    }
    return copy;
}

lp_pair *lp_pair_reversed(const lp_pair *pair)
{
    g_autoptr(lp_pair) cases = lp_pair_new(pair);
    for (guint i = 0; i < pair->cases->len; i++) {
        const lp_case *labelled = &g_array_index(pair->cases, lp_case, i);
        if (labelled->answers->len == 0)
            continue;
        lp_case *added =
            lp_pair_add_case(cases, g_array_index(labelled->answers, lp_node, 0), labelled->kind);
        g_array_append_val(added->answers, labelled->target);
    }
    lp_pair borrowing = *cases;
    borrowing.old_page = pair->new_page;
    borrowing.new_page = pair->old_page;
    return lp_pair_rewrite(&borrowing, &(lp_page_edit){0}, &(lp_page_edit){0});
}

void lp_edit_text(const lp_page *page, lp_node element, const char *text, lp_node_edit *nodes)
{
    const char *next = text;
    for (lp_node at = element; at < page->nodes[element].end; at++) {
        bool has_words = page->nodes[at].text[strspn(page->nodes[at].text, " \t\r\n")];
        nodes[at].text = page->nodes[at].kind == LP_ELEMENT ? text : has_words ? next : NULL;
        next = has_words ? "" : next;
    }
}

void lp_edit_delete(const lp_page *page, const lp_case *labelled, lp_node_edit *nodes)
{
    for (guint i = 0; i < labelled->answers->len; i++) {
        lp_node answer = g_array_index(labelled->answers, lp_node, i);
        const lp_listing *listing = page->nodes[answer].listing;
        nodes[answer].fate = LP_DROP;
        for (lp_node at = answer; listing && *listing->text && at != LP_ROOT;
             at = page->nodes[at].parent)
            if (page->nodes[at].listing &&
                lp_text_equal(page->nodes[at].listing->text, listing->text))
                nodes[at].fate = LP_DROP;
    }
}

lp_pair *lp_pair_without(const lp_pair *pair, const lp_case *labelled)
{
    g_autofree lp_node_edit *nodes = g_new0(lp_node_edit, (size_t)pair->new_page->count);
    lp_edit_delete(pair->new_page, labelled, nodes);
    g_autoptr(GArray) only =
        g_array_append_vals(g_array_new(false, false, sizeof *labelled), labelled, 1);
    lp_pair one = *pair;
    one.cases = only;
    return lp_pair_rewrite(&one, &(lp_page_edit){0}, &(lp_page_edit){.nodes = nodes});
}
