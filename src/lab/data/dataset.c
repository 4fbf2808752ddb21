#include "lab/data/dataset.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "lab/data/uitestfix.h"
#include "locator/query/locator.h"
#include "page/element_list.h"

static bool has_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_uitestfix(const char *folder)
{
    return !has_file(folder, "cases.jsonl") && has_file(folder, LP_UITESTFIX_LABELS);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv lp_dataset_list(const char *root, lp_error *err)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(root, 0, &error);
    if (!folder) {
        lp_fail(err, LP_E_IO, "%s", error->message);
        return NULL;
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    if (has_file(root, "cases.jsonl") || is_uitestfix(root))
        g_ptr_array_add(found, g_strdup(root));
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(root, name, NULL);
        if (name[0] != '.' && (has_file(path, "cases.jsonl") || is_uitestfix(path)))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    if (found->len == 0) {
        lp_fail(err, LP_E_INPUT, "%s has no labelled pair: no folder in it has a cases.jsonl",
                root);
        return NULL;
    }
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_add(found, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&found), false);
}

static void case_clear(void *data)
{
    g_array_unref(((lp_case *)data)->answers);
}

lp_pair *lp_pair_new(const lp_pair *like)
{
    lp_pair *pair = g_new(lp_pair, 1);
    *pair = (lp_pair){.set = like->set,
                      .site = like->site,
                      .name = like->name,
                      .cases = g_array_new(false, false, sizeof(lp_case))};
    g_array_set_clear_func(pair->cases, case_clear);
    return pair;
}

lp_case *lp_pair_add_case(lp_pair *pair, lp_node target, const char *kind)
{
    lp_case added = {target, g_array_new(false, false, sizeof(lp_node)),
                     g_intern_string(kind ? kind : ""), 0};
    g_array_append_val(pair->cases, added);
    return &g_array_index(pair->cases, lp_case, pair->cases->len - 1);
}

void lp_pair_free(lp_pair *pair)
{
    if (!pair)
        return;
    lp_page_free(pair->old_page);
    lp_page_free(pair->new_page);
    g_array_unref(pair->cases);
    g_free(pair);
}

int lp_case_answer_place(const lp_case *labelled, lp_node node)
{
    for (guint i = 0; i < labelled->answers->len; i++)
        if (g_array_index(labelled->answers, lp_node, i) == node)
            return (int)i;
    return -1;
}

/* One for each line of cases.jsonl, up to `most`; NULL for a blank one. */
static GPtrArray *read_records(const char *folder, guint most, lp_error *err)
{
    if (is_uitestfix(folder))
        return g_ptr_array_new();
    g_autofree char *path = g_build_filename(folder, "cases.jsonl", NULL);
    g_auto(GStrv) lines = lp_file_read_lines(path, err);
    if (!lines)
        return NULL;
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(lp_json_release);
    for (guint i = 0; lines[i] && most > 0; i++) {
        bool is_blank = !*g_strstrip(lines[i]);
        json_object *record = is_blank ? NULL : lp_json_parse(lines[i], strlen(lines[i]), err);
        if (!record && !is_blank) {
            lp_error_prefix(err, "%s:%u", path, i + 1);
            return NULL;
        }
        g_ptr_array_add(records, record);
        most -= !is_blank;
    }
    return g_steal_pointer(&records);
}

static const char *first_string(const GPtrArray *records, const char *key)
{
    for (guint i = 0; i < records->len; i++)
        if (records->pdata[i])
            return lp_json_string(records->pdata[i], key);
    return NULL;
}

static const char *last_part(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    return g_intern_string(name);
}

/* Pairs that share an old page are one site, as those of `limpet mutate` do. So are
 * "apple-2018-2020" and "Apple". */
static const char *site_of(const char *root, const char *folder, const GPtrArray *records)
{
    const char *stated = first_string(records, "site");
    bool shares_page = first_string(records, "base") || has_file(folder, "changes.jsonl");
    const char *name = stated ? stated : last_part(shares_page ? root : folder);
    g_autofree char *site =
        g_ascii_strdown(name, stated ? -1 : (gssize)MAX(1, strcspn(name, "-_")));
    return g_intern_string(g_strdelimit(site, " \t\r\n", '-'));
}

const char *lp_pair_site(const char *root, const char *folder, lp_error *err)
{
    g_autoptr(GPtrArray) records = read_records(folder, 1, err);
    return records ? site_of(root, folder, records) : NULL;
}

static lp_page *load_markup(lp_html_parser *parser, const char *folder, const char *side,
                            lp_error *err)
{
    static const char *const endings[] = {".snapshot", ".plain.html", ".html", ".jsonl"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(folder, "/", side, endings[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return lp_page_load(parser, path, err);
    }
    lp_fail(err, LP_E_INPUT, "%s has no %s.html, %s.snapshot or %s.jsonl", folder, side, side,
            side);
    return NULL;
}

static lp_page *load_page(lp_html_parser *parser, const char *folder, const char *side,
                          lp_error *err)
{
    bool is_records = is_uitestfix(folder);
    g_autoptr(lp_page) page = is_records ? lp_uitestfix_load_page(folder, side, err)
                                         : load_markup(parser, folder, side, err);
    g_autofree char *png =
        g_strconcat(folder, "/", side, is_records ? "/fullScreen.png" : ".png", NULL);
    return page && lp_page_add_screenshot(page, png, err) ? g_steal_pointer(&page) : NULL;
}

bool lp_page_add_screenshot(lp_page *page, const char *path, lp_error *err)
{
    if (!page->has_layout || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    size_t length;
    char *png = lp_file_read(path, LP_MAX_SCREENSHOT_BYTES, &length, err);
    page->screenshot = png ? g_bytes_new_take(png, length) : NULL;
    return png;
}

static bool find_one(const lp_page *page, const char *side, const char *text, lp_node *node,
                     lp_error *err)
{
    if (!text)
        return lp_fail(err, LP_E_INPUT, "\"%s\" needs a locator", side);
    *node = page->is_list ? lp_element_list_find(page, text) : LP_NO_NODE;
    if (*node != LP_NO_NODE)
        return true;
    g_autoptr(GArray) found = lp_locator_run(page, text, err);
    if (!found)
        return lp_error_prefix(err, "locator '%.200s'", text);
    if (found->len != 1)
        return lp_fail(err, LP_E_INPUT, "'%.200s' finds %u elements of the %s page, not one", text,
                       found->len, side);
    *node = g_array_index(found, lp_node, 0);
    return true;
}

bool lp_label_target(json_object *record, const lp_page *old_page, lp_node *target, lp_error *err)
{
    return find_one(old_page, "old", lp_json_string(record, "old"), target, err);
}

bool lp_label_answers(json_object *record, const lp_page *new_page, GArray *answers, lp_error *err)
{
    json_object *locators = NULL;
    if (!json_object_object_get_ex(record, "new", &locators) ||
        (locators && !json_object_is_type(locators, json_type_array)))
        return lp_fail(err, LP_E_INPUT,
                       "\"new\" must be a list of locators, or null if the element is gone");
    for (size_t i = 0; i < lp_json_length(locators); i++) {
        lp_node node = LP_NO_NODE;
        if (!find_one(new_page, "new", lp_json_as_string(lp_json_item(locators, i)), &node, err))
            return false;
        g_array_append_val(answers, node);
    }
    return true;
}

static bool read_case(lp_pair *pair, json_object *record, int line, lp_error *err)
{
    lp_node target = LP_NO_NODE;
    if (!lp_label_target(record, pair->old_page, &target, err))
        return false;
    lp_case *added = lp_pair_add_case(pair, target, lp_json_string(record, "kind"));
    added->line = line;
    return lp_label_answers(record, pair->new_page, added->answers, err);
}

lp_pair *lp_pair_load_pages(lp_html_parser *parser, const char *root, const char *folder,
                            lp_error *err)
{
    g_autoptr(GPtrArray) records = read_records(folder, 1, err);
    if (!records)
        return NULL;
    g_autoptr(lp_pair) pair = lp_pair_new(&(lp_pair){
        .set = last_part(root), .site = site_of(root, folder, records), .name = last_part(folder)});
    const char *base = first_string(records, "base");
    g_autofree char *old_folder =
        base ? g_build_filename(folder, "..", last_part(base), NULL) : g_strdup(folder);
    if (!(pair->old_page = load_page(parser, old_folder, "old", err)) ||
        !(pair->new_page = load_page(parser, folder, "new", err)))
        return NULL;
    return g_steal_pointer(&pair);
}

lp_pair *lp_pair_load(lp_html_parser *parser, const char *root, const char *folder, lp_error *err)
{
    g_autoptr(GPtrArray) records = read_records(folder, G_MAXUINT, err);
    g_autoptr(lp_pair) pair = records ? lp_pair_load_pages(parser, root, folder, err) : NULL;
    if (!pair || (is_uitestfix(folder) && !lp_uitestfix_add_cases(pair, folder, err)))
        return NULL;
    for (guint i = 0; i < records->len; i++) {
        if (records->pdata[i] && !read_case(pair, records->pdata[i], (int)i + 1, err)) {
            lp_error_prefix(err, "%s/cases.jsonl:%u", folder, i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&pair);
}
