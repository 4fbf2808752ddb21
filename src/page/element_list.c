#include "page/element_list.h"

#include "base/file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "page/builder.h"

/* One step of a path. Lists need not be in document order, so the tree is gathered first. */
typedef struct step {
    char *tag;
    int position, depth;
    json_object *record;
    struct step *first_child, *last_child, *next, *parent;
} step;

static void step_free(void *data)
{
    step *freed = data;
    g_free(freed->tag);
    json_object_put(freed->record);
    g_free(freed);
}

/* `steps` owns them, by parent, tag and position. */
static step *step_below(GHashTable *steps, step *parent, const char *text)
{
    size_t tag_length = strcspn(text, "[");
    guint64 position = 1;
    if (text[tag_length])
        position = g_ascii_strtoull(text + tag_length + 1, NULL, 10);
    step wanted = {.tag = g_ascii_strdown(text, (gssize)tag_length),
                   .position = (int)CLAMP(position, 1, INT_MAX),
                   .depth = parent->depth + 1,
                   .parent = parent};
    g_autofree char *key = g_strdup_printf("%p/%s/%d", (void *)parent, wanted.tag, wanted.position);
    step *found = g_hash_table_lookup(steps, key);
    if (found) {
        g_free(wanted.tag);
        return found;
    }
    found = g_memdup2(&wanted, sizeof wanted);
    g_hash_table_insert(steps, g_steal_pointer(&key), found);
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = found;
    parent->last_child = found;
    return found;
}

static bool gather(GHashTable *steps, step *root, const char *line, lp_error *err)
{
    g_autoptr(json_object) record = lp_json_parse(line, strlen(line), err);
    if (!record)
        return false;
    const char *xpath = lp_json_string(record, "xpath");
    if (!xpath || xpath[0] != '/' || !xpath[1] || strstr(xpath, "//"))
        return lp_fail(err, LP_E_INPUT, "an element needs an \"xpath\" such as /html[1]/body[1]");
    g_auto(GStrv) parts = g_strsplit(xpath + 1, "/", LP_MAX_PAGE_DEPTH + 1);
    step *at = root;
    for (char **part = parts; *part; part++)
        at = step_below(steps, at, *part);
    if (g_hash_table_size(steps) > LP_MAX_PAGE_NODES)
        return lp_fail(err, LP_E_LIMIT, "more than the limit of %d nodes", LP_MAX_PAGE_NODES);
    if (!at->record)
        at->record = g_steal_pointer(&record);
    return true;
}

static float coordinate(json_object *rect, size_t index)
{
    double pixels = json_object_get_double(lp_json_item(rect, index));
    return (float)CLAMP(pixels, -1e7, 1e7);
}

static int button_state(json_object *value)
{
    const char *word = lp_json_as_string(value);
    if (word)
        return lp_text_has_word("yes true", word);
    return value ? json_object_get_boolean(value) : -1;
}

static bool add_step(lp_builder *builder, const step *added, lp_error *err)
{
    json_object *record = added->record;
    const char *listed_tag = lp_json_string(record, "tag");
    g_autofree char *tag = g_ascii_strdown(listed_tag ? listed_tag : added->tag, -1);
    lp_node_data *node = lp_builder_add(builder, LP_ELEMENT, added->depth, tag, err);
    if (!node)
        return false;
    node->position = added->position;
    if (!record) {
        node->flags = LP_PLACEHOLDER;
        return true;
    }
    json_object *rect = lp_json_member(record, "rect");
    if (lp_json_length(rect) == 4)
        node->rect = (lp_rect){coordinate(rect, 0), coordinate(rect, 1), coordinate(rect, 2),
                               coordinate(rect, 3)};
    json_object *attributes = lp_json_member(record, "attrs");
    if (json_object_is_type(attributes, json_type_object)) {
        json_object_iter each;
        json_object_object_foreachC(attributes, each)
        {
            if (each.val)
                lp_builder_add_attribute(builder, each.key, json_object_get_string(each.val));
        }
    }
    const char *text = lp_json_string(record, "text");
    lp_builder_set_listing(builder,
                           &(lp_listing){lp_json_string(record, "xpath"), text ? text : "",
                                         lp_json_string(record, "neighbor_text"),
                                         lp_json_string(record, "id_xpath"),
                                         button_state(lp_json_member(record, "is_button"))});
    return true;
}

static const step *step_after(const step *at)
{
    if (at->first_child)
        return at->first_child;
    while (at && !at->next)
        at = at->parent;
    return at ? at->next : NULL;
}

lp_page *lp_element_list_load(const char *path, lp_error *err)
{
    g_auto(GStrv) lines = lp_file_read_lines(path, err);
    if (!lines)
        return NULL;
    g_autoptr(GHashTable) steps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, step_free);
    step root = {0};
    for (size_t i = 0; lines[i]; i++) {
        if (*g_strstrip(lines[i]) && !gather(steps, &root, lines[i], err)) {
            lp_error_prefix(err, "%s:%zu", path, i + 1);
            return NULL;
        }
    }
    g_autoptr(lp_builder) builder = lp_builder_new("");
    for (const step *at = root.first_child; at; at = step_after(at)) {
        if (!add_step(builder, at, err)) {
            lp_error_prefix(err, "%s", path);
            return NULL;
        }
    }
    lp_page *page = lp_builder_finish(builder);
    page->is_list = true;
    return page;
}

lp_node lp_element_list_find(const lp_page *page, const char *xpath)
{
    for (lp_node node = 0; node < page->count; node++)
        if (page->nodes[node].listing && lp_text_equal(page->nodes[node].listing->xpath, xpath))
            return node;
    return LP_NO_NODE;
}
