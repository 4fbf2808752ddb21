#include "links/baseline.h"

#include "base/file.h"
#include "base/text.h"
#include "links/sites/site.h"

#define HEADER                                                                                     \
    "# Findings of 'limpet links' that do not fail it. Delete a line once its link is mended.\n"

static char *field_of(const char *text)
{
    return g_strstrip(g_strdelimit(g_strdup(text), "\t\r\n", ' '));
}

/* A file goes by its path from the baseline's folder, however the run spelled it. */
static char *source_of(const char *folder, const char *name)
{
    if (strstr(name, "://") || lp_text_equal(name, "-"))
        return field_of(name);
    g_autofree char *whole = g_canonicalize_filename(name, NULL);
    return field_of(lp_path_is_within(whole, folder) ? whole + strlen(folder) + (folder[1] != '\0')
                                                     : name);
}

static char *folder_of(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_path_get_dirname(whole);
}

/* A finding is known by its file and address. Its status may change with the evidence, but a link
 * that was only doubted and is now broken is news. */
static char *key_of(const char *status, const char *source, const char *href)
{
    g_autofree char *file = field_of(source), *address = field_of(href);
    return g_strdup_printf("%d\t%s\t%s", lp_text_equal(status, "broken"), file, address);
}

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* A key -> its line. */
static GHashTable *read_lines(const char *path, lp_error *err)
{
    g_auto(GStrv) lines = lp_file_read_lines(path, err);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; lines && lines[i]; i++) {
        if (!*g_strstrip(lines[i]) || *lines[i] == '#')
            continue;
        g_auto(GStrv) fields = g_strsplit(lines[i], "\t", 4);
        if (g_strv_length(fields) < 3) {
            lp_fail(err, LP_E_SYNTAX,
                    "%s:%zu: expected a status, a file and an address, with a tab between each",
                    path, i + 1);
            return NULL;
        }
        g_hash_table_insert(known, key_of(g_strstrip(fields[0]), g_strstrip(fields[1]), fields[2]),
                            g_strdup(lines[i]));
    }
    return lines ? g_steal_pointer(&known) : NULL;
}

static GHashTable *list_checked(const char *folder, const GPtrArray *results)
{
    GHashTable *checked = new_set();
    const char *last = NULL;
    for (unsigned i = 0; i < results->len; i++) {
        const lp_link_result *link = results->pdata[i];
        if (link->source != last)
            g_hash_table_add(checked, source_of(folder, last = link->source));
    }
    return checked;
}

/* Drops the lines about files that were checked or are gone, and counts them. */
static unsigned drop_checked(GHashTable *known, const char *folder, const GPtrArray *results)
{
    g_autoptr(GHashTable) checked = list_checked(folder, results);
    unsigned before = g_hash_table_size(known);
    GHashTableIter each;
    g_hash_table_iter_init(&each, known);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        g_auto(GStrv) fields = g_strsplit(key, "\t", 3);
        g_autofree char *file = g_canonicalize_filename(fields[1], folder);
        if (g_hash_table_contains(checked, fields[1]) ||
            !(strstr(fields[1], "://") || g_file_test(file, G_FILE_TEST_EXISTS)))
            g_hash_table_iter_remove(&each);
    }
    return before - g_hash_table_size(known);
}

bool lp_baseline_apply(const char *path, const GPtrArray *results, unsigned *stale, lp_error *err)
{
    g_autoptr(GHashTable) known = read_lines(path, err), met = new_set();
    g_autofree char *folder = folder_of(path);
    for (unsigned i = 0; known && i < results->len; i++) {
        lp_link_result *link = results->pdata[i];
        g_autofree char *file = lp_link_is_finding(link) ? source_of(folder, link->source) : NULL;
        g_autofree char *key =
            file ? key_of(lp_link_status_name(link->status), file, link->href) : NULL;
        link->is_known = key && g_hash_table_contains(known, key);
        if (link->is_known)
            g_hash_table_add(met, g_steal_pointer(&key));
    }
    unsigned concerned = known ? drop_checked(known, folder, results) : 0;
    *stale = concerned - MIN(concerned, g_hash_table_size(met));
    return known;
}

static int by_file(const void *a, const void *b)
{
    int order = strcmp(strchr(a, '\t'), strchr(b, '\t'));
    return order ? order : strcmp(a, b);
}

bool lp_baseline_update(const char *path, const GPtrArray *results, bool is_partial, lp_error *err)
{
    g_autoptr(GHashTable) known =
        g_file_test(path, G_FILE_TEST_EXISTS)
            ? read_lines(path, err)
            : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *folder = folder_of(path);
    if (!known)
        return false;
    if (!is_partial)
        drop_checked(known, folder, results);
    for (unsigned i = 0; i < results->len; i++) {
        const lp_link_result *link = results->pdata[i];
        if (!lp_link_is_finding(link))
            continue;
        const char *status = lp_link_status_name(link->status);
        g_autofree char *file = source_of(folder, link->source), *address = field_of(link->href),
                        *text = field_of(link->text);
        g_hash_table_insert(known, key_of(status, file, address),
                            g_strchomp(g_strjoin("\t", status, file, address, text, NULL)));
    }
    g_autoptr(GString) text = g_string_new(HEADER);
    g_autoptr(GList) lines = g_list_sort(g_hash_table_get_values(known), by_file);
    for (const GList *line = lines; line; line = line->next)
        g_string_append_printf(text, "%s\n", (char *)line->data);
    return lp_file_write(path, text->str, text->len, err);
}
