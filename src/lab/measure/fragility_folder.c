#include "lab/measure/fragility.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "lab/data/dataset.h"

typedef struct {
    lp_html_parser *parser;
    const char *root, *variant;
    lp_fragility *map;
    GPtrArray *recorded; /* for each later column, an object from target names to locators */
    GStrv verdicts;      /* the lines of changes.tsv, or NULL */
    char *old_path;      /* many changes share one old page */
    lp_page *old_page;
    GHashTable *locators; /* on the old page, by path */
} reader;

static void reader_clear(reader *r)
{
    lp_fragility_free(r->map);
    g_ptr_array_unref(r->recorded);
    g_strfreev(r->verdicts);
    g_free(r->old_path);
    lp_page_free(r->old_page);
    g_hash_table_unref(r->locators);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool read_recorded(reader *r, lp_error *err)
{
    g_autofree char *path = g_build_filename(r->root, "locators.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(json_object) file = lp_json_read_file(path, json_type_object, err);
    if (!file)
        return false;
    json_object *kinds = lp_json_member(file, "locators");
    if (!json_object_is_type(kinds, json_type_object))
        return lp_fail(err, LP_E_INPUT, "%s: it needs an object named \"locators\"", path);
    json_object_iter kind;
    json_object_object_foreachC(kinds, kind)
    {
        const char *name = lp_json_string(kind.val, "name");
        g_ptr_array_add(r->map->columns, g_strconcat("recorded ", name ? name : kind.key, NULL));
        g_ptr_array_add(r->recorded, json_object_get(lp_json_member(kind.val, "byTarget")));
    }
    return true;
}

static bool read_verdicts(reader *r, lp_error *err)
{
    g_autofree char *path = g_build_filename(r->root, "changes.tsv", NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS) || (r->verdicts = lp_file_read_lines(path, err));
}

static bool is_marked(const reader *r, const char *name, const char *mark)
{
    size_t length = strlen(name);
    for (char **line = r->verdicts; line && *line; line++)
        if (g_str_has_prefix(*line, name) && (*line)[length] == '\t')
            return lp_text_has_word(*line + length, mark);
    return false;
}

static char *page_path(const reader *r, const char *name, const char *age)
{
    return g_strdup_printf("%s/%s/%s%s.html", r->root, name, age, r->variant);
}

static bool open_old_page(reader *r, const char *name, lp_error *err)
{
    g_autofree char *path = page_path(r, name, "old");
    if (lp_text_equal(path, r->old_path))
        return true;
    g_hash_table_remove_all(r->locators);
    lp_page_free(r->old_page);
    g_free(r->old_path);
    r->old_path = g_steal_pointer(&path);
    r->old_page = lp_page_load(r->parser, r->old_path, err);
    return r->old_page;
}

static const GPtrArray *locators_for(reader *r, json_object *labelled, lp_error *err)
{
    const char *path = lp_json_string(labelled, "old"),
               *target = lp_json_string(labelled, "target");
    lp_node element = LP_NO_NODE;
    if (!lp_label_target(labelled, r->old_page, &element, err))
        return NULL;
    GPtrArray *locators = g_hash_table_lookup(r->locators, path);
    if (locators)
        return locators;
    locators = lp_fragility_locators(r->old_page, element);
    for (guint i = 0; i < r->recorded->len; i++)
        g_ptr_array_add(locators,
                        g_strdup(lp_json_string(r->recorded->pdata[i], target ? target : path)));
    g_hash_table_insert(r->locators, g_strdup(path), locators);
    return locators;
}

static bool judge_case(reader *r, const char *name, json_object *labelled, const lp_page *new_page,
                       lp_fate *fates, lp_error *err)
{
    const char *base = lp_json_string(labelled, "base");
    const GPtrArray *locators =
        open_old_page(r, base ? base : name, err) ? locators_for(r, labelled, err) : NULL;
    if (!locators)
        return false;
    g_autoptr(GArray) right = g_array_new(false, false, sizeof(lp_node));
    if (!lp_label_answers(labelled, new_page, right, err))
        return false;
    lp_fragility_judge(locators, new_page, (const lp_node *)(void *)right->data, right->len, fates);
    return true;
}

/* Cases that name a change are the steps of one test. Any other case is a test of its own. */
static bool read_change(reader *r, const char *name, lp_error *err)
{
    g_autofree char *cases_path = g_build_filename(r->root, name, "cases.jsonl", NULL);
    g_autofree char *new_path = page_path(r, name, "new");
    g_auto(GStrv) lines = lp_file_read_lines(cases_path, err);
    g_autoptr(lp_page) new_page = lines ? lp_page_load(r->parser, new_path, err) : NULL;
    if (!new_page)
        return false;
    guint columns = r->map->columns->len;
    g_autofree lp_fate *together = g_new0(lp_fate, columns);
    g_autoptr(json_object) change = NULL;
    for (size_t i = 0; lines[i]; i++) {
        if (!*g_strstrip(lines[i]))
            continue;
        g_autoptr(json_object) labelled = lp_json_parse(lines[i], strlen(lines[i]), err);
        g_autofree lp_fate *alone = g_new0(lp_fate, columns);
        bool is_step = lp_json_string(labelled, "change");
        if (!labelled || !judge_case(r, name, labelled, new_page, is_step ? together : alone, err))
            return lp_error_prefix(err, "%s:%zu", cases_path, i + 1);
        if (!is_step)
            lp_fragility_count(r->map, lp_json_string(labelled, "kind"), NULL, alone);
        else if (!change)
            change = json_object_get(labelled);
    }
    for (guint i = 0; i < columns && is_marked(r, name, "obsolete"); i++)
        together[i] = MAX(together[i], LP_FATE_OBSOLETE);
    if (change)
        lp_fragility_count(r->map, lp_json_string(change, "change"),
                           lp_json_string(change, "relationship"), together);
    return true;
}

lp_fragility *lp_fragility_of_folder(lp_html_parser *parser, const char *folder, bool plain,
                                     lp_fragility_progress *progress, void *data, lp_error *err)
{
    g_auto(reader) r = {.parser = parser,
                        .root = folder,
                        .variant = plain ? ".plain" : "",
                        .map = lp_fragility_new(),
                        .recorded = g_ptr_array_new_with_free_func(lp_json_release),
                        .locators = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)g_ptr_array_unref)};
    g_auto(GStrv) changes = lp_dataset_list(folder, err);
    if (!changes || !read_recorded(&r, err) || !read_verdicts(&r, err))
        return NULL;
    for (guint i = 0, count = g_strv_length(changes); i < count; i++) {
        progress(data, i, count);
        g_autofree char *name =
            lp_text_equal(changes[i], folder) ? g_strdup(".") : g_path_get_basename(changes[i]);
        if (!is_marked(&r, name, "n/a") && !read_change(&r, name, err))
            return NULL;
    }
    if (r.map->rows->len > 0)
        return g_steal_pointer(&r.map);
    lp_fail(err, LP_E_INPUT, "%s has no case that applies", folder);
    return NULL;
}
