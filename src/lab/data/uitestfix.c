#include "lab/data/uitestfix.h"

#include "base/json.h"
#include "base/text.h"
#include "page/builder.h"

enum { CONTAINER = 1 };

static int number(json_object *record, const char *key)
{
    json_object *value = lp_json_member(record, key);
    return value ? json_object_get_int(value) : -1;
}

static const char *text_of(json_object *record)
{
    const char *text = lp_json_string(record, "text");
    return text && !lp_text_equal(lp_json_string(record, "tagName"), "input") ? text : "";
}

/* The files add each child's attributes to its parent's, with a space between. */
static void add_own_attributes(lp_builder *builder, json_object *records, json_object *record)
{
    json_object *attributes = lp_json_member(record, "attributes");
    json_object *children = lp_json_member(record, "children");
    if (!json_object_is_type(attributes, json_type_object))
        return;
    for (struct json_object_iterator at = json_object_iter_begin(attributes),
                                     end = json_object_iter_end(attributes);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *name = json_object_iter_peek_name(&at);
        g_autofree char *value = g_strdup(lp_json_string(attributes, name));
        for (size_t i = lp_json_length(children); value && i-- > 0;) {
            json_object *child =
                lp_json_item(records, (size_t)json_object_get_int(lp_json_item(children, i)));
            const char *added = lp_json_string(lp_json_member(child, "attributes"), name);
            if (!added || !g_str_has_suffix(value, added))
                continue;
            size_t rest = strlen(value) - strlen(added);
            if (rest == 0)
                lp_text_take(&value, NULL);
            else if (value[rest - 1] == ' ')
                value[rest - 1] = '\0';
        }
        if (value)
            lp_builder_add_attribute(builder, name, value);
    }
}

/* A record's text includes its descendants', so its own is what lies between theirs. */
typedef struct {
    int index;
    const char *unplaced;
} open_element;

static bool add_text(lp_builder *builder, int depth, const char *text, size_t length, lp_error *err)
{
    g_autofree char *part = g_strndup(text, length);
    return length == 0 || lp_builder_add(builder, LP_TEXT, depth, part, err);
}

static bool close_until(lp_builder *builder, GArray *open, int parent, lp_error *err)
{
    for (; open->len > 0; g_array_set_size(open, open->len - 1)) {
        const open_element *last = &g_array_index(open, open_element, open->len - 1);
        if (last->index == parent)
            return true;
        if (!add_text(builder, (int)open->len + 2, last->unplaced, strlen(last->unplaced), err))
            return false;
    }
    return parent < 0 || lp_fail(err, LP_E_INPUT, "it does not follow its parent");
}

static bool add_record(lp_builder *builder, json_object *records, int index, GArray *open,
                       lp_error *err)
{
    json_object *record = lp_json_item(records, (size_t)index);
    const char *tag = lp_json_string(record, "tagName");
    if (!tag || !*tag)
        return lp_fail(err, LP_E_INPUT, "it has no tagName");
    if (!close_until(builder, open, number(record, "parent"), err))
        return false;
    int depth = (int)open->len + 2;
    open_element added = {index, text_of(record)};
    open_element *parent = open->len ? &g_array_index(open, open_element, open->len - 1) : NULL;
    const char *start = parent && *added.unplaced ? strstr(parent->unplaced, added.unplaced) : NULL;
    if (start) {
        if (!add_text(builder, depth, parent->unplaced, (size_t)(start - parent->unplaced), err))
            return false;
        parent->unplaced = start + strlen(added.unplaced);
    }
    lp_node_data *data = lp_builder_add(builder, LP_ELEMENT, depth, tag, err);
    if (!data)
        return false;
    data->rect = (lp_rect){(float)number(record, "x"), (float)number(record, "y"),
                           (float)number(record, "width"), (float)number(record, "height")};
    data->flags = json_object_get_boolean(lp_json_member(record, "isDisplayed")) ? 0 : LP_HIDDEN;
    add_own_attributes(builder, records, record);
    g_array_append_val(open, added);
    return true;
}

lp_page *lp_uitestfix_load_page(const char *folder, const char *side, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, side, "preDomNodeInfo.json", NULL);
    g_autoptr(json_object) records = lp_json_read_file(path, json_type_array, err);
    g_autoptr(lp_builder) builder = lp_builder_new("");
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(open_element));
    if (!records || !lp_builder_add(builder, LP_ELEMENT, 1, "html", err))
        return NULL;
    for (int i = 0; i < (int)lp_json_length(records); i++) {
        if (!add_record(builder, records, i, open, err)) {
            lp_error_prefix(err, "%s: record %d", path, i);
            return NULL;
        }
    }
    return close_until(builder, open, -1, err) ? lp_builder_finish(builder) : NULL;
}

/* The node of each record. */
static GArray *list_elements(const lp_page *page)
{
    GArray *elements = g_array_new(false, false, sizeof(lp_node));
    for (lp_node node = 2; node < page->count; node++)
        if (page->nodes[node].kind == LP_ELEMENT)
            g_array_append_val(elements, node);
    return elements;
}

static lp_node member(const GArray *elements, json_object *group, const char *key)
{
    int index = number(group, key);
    return index >= 0 && index < (int)elements->len ? g_array_index(elements, lp_node, index)
                                                    : LP_NO_NODE;
}

static json_object *read_groups(const char *folder, const char *side, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, side, "domNodeInfo.json", NULL);
    return lp_json_read_file(path, json_type_array, err);
}

bool lp_uitestfix_add_cases(lp_pair *pair, const char *folder, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, LP_UITESTFIX_LABELS, NULL);
    g_autoptr(json_object) labels = lp_json_read_file(path, json_type_object, err);
    g_autoptr(json_object) old_groups = labels ? read_groups(folder, "old", err) : NULL;
    g_autoptr(json_object) new_groups = old_groups ? read_groups(folder, "new", err) : NULL;
    if (!new_groups)
        return false;
    json_object *matches = lp_json_member(labels, "matchMap");
    if (!json_object_is_type(matches, json_type_object))
        return lp_fail(err, LP_E_INPUT, "%s: it has no matchMap", path);
    g_autoptr(GArray) old_elements = list_elements(pair->old_page);
    g_autoptr(GArray) new_elements = list_elements(pair->new_page);
    for (size_t i = 0; i < lp_json_length(old_groups); i++) {
        g_autofree char *key = g_strdup_printf("%zu", i);
        json_object *old = lp_json_item(old_groups, i), *match = lp_json_member(matches, key);
        if (!match || number(old, "elementType") == CONTAINER)
            continue;
        json_object *new = json_object_is_type(match, json_type_int)
                               ? lp_json_item(new_groups, (size_t)json_object_get_int(match))
                               : NULL;
        lp_node target = member(old_elements, old, "elementId");
        lp_node outer = member(new_elements, new, "elementId");
        lp_node inner = member(new_elements, new, "presentId");
        if (target == LP_NO_NODE || outer == LP_NO_NODE || inner == LP_NO_NODE ||
            !lp_page_contains(pair->new_page, outer, inner))
            return lp_fail(err, LP_E_INPUT, "%s: entry \"%s\" of matchMap names no element", path,
                           key);
        lp_case *added = lp_pair_add_case(pair, target, *text_of(old) ? "with-text" : "no-text");
        for (lp_node at = inner; at >= outer; at = pair->new_page->nodes[at].parent)
            g_array_prepend_val(added->answers, at);
    }
    return true;
}
