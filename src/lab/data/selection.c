#include "lab/data/selection.h"

#include "base/file.h"
#include "base/text.h"

static void names_free(void *names)
{
    g_ptr_array_unref(names);
}

static void add_names(GPtrArray *names, const char *list)
{
    g_auto(GStrv) parts = g_strsplit_set(list, ",[]\"'", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_ptr_array_add(names, g_ascii_strdown(*part, -1));
}

/* The YAML that such a file needs: "GROUP:" with "- SITE" lines below, or "GROUP: [SITE, ...]". */
static bool read_split(const char *path, GHashTable *groups, lp_error *err)
{
    g_auto(GStrv) lines = lp_file_read_lines(path, err);
    GPtrArray *group = NULL;
    for (size_t i = 0; lines && lines[i]; i++) {
        char *line = g_strstrip(g_strdelimit(lines[i], "#", '\0')), *colon = strchr(line, ':');
        if (!*line || lp_text_equal(line, "---"))
            continue;
        if (*line == '-' && group) {
            add_names(group, line + 1);
        } else if (*line != '-' && colon) {
            *colon = '\0';
            group = g_ptr_array_new_with_free_func(g_free);
            if (!g_hash_table_insert(groups, g_ascii_strdown(g_strchomp(line), -1), group))
                return lp_fail(err, LP_E_SYNTAX, "%s:%zu: '%s' is given twice", path, i + 1, line);
            add_names(group, colon + 1);
        } else {
            return lp_fail(err, LP_E_SYNTAX, "%s:%zu: expected 'GROUP:', or '- SITE' below one",
                           path, i + 1);
        }
    }
    return lines;
}

static bool is_named(const lp_pair_source *source, const char *name)
{
    g_autofree char *pair = g_path_get_basename(source->folder);
    return lp_text_equal(name, "all") || lp_text_equal(name, source->site) ||
           g_ascii_strcasecmp(name, pair) == 0;
}

static bool mark(const GArray *sources, const char *name, bool *marks)
{
    bool has_any = false;
    for (guint i = 0; i < sources->len; i++)
        if (is_named(&g_array_index(sources, lp_pair_source, i), name))
            has_any = marks[i] = true;
    return has_any;
}

static GArray *list_sources(char **roots, lp_error *err)
{
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(lp_pair_source));
    for (; *roots; roots++) {
        g_auto(GStrv) folders = lp_dataset_list(*roots, err);
        if (!folders)
            return NULL;
        for (char **folder = folders; *folder; folder++) {
            lp_pair_source found = {g_intern_string(*roots), g_intern_string(*folder),
                                    lp_pair_site(*roots, *folder, err)};
            if (!found.site)
                return NULL;
            g_array_append_val(sources, found);
        }
    }
    return g_steal_pointer(&sources);
}

GArray *lp_select_pairs(char **roots, const char *split, char **wanted, const char *usual,
                        lp_error *err)
{
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, names_free);
    g_autoptr(GArray) sources =
        !split || read_split(split, groups, err) ? list_sources(roots, err) : NULL;
    if (!sources)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (; wanted && *wanted; wanted++)
        add_names(names, *wanted);
    if (names->len == 0 && split && !g_hash_table_contains(groups, usual) &&
        !lp_text_equal(usual, "all")) {
        lp_fail(err, LP_E_INPUT, "%s has no group '%s'", split, usual);
        return NULL;
    }
    if (names->len == 0)
        add_names(names, split ? usual : "all");
    g_autofree bool *marks = g_new0(bool, sources->len);
    for (guint i = 0; i < names->len; i++) {
        const GPtrArray *group = g_hash_table_lookup(groups, names->pdata[i]);
        for (guint k = 0; k < (group ? MAX(group->len, 1) : 1); k++) {
            const char *name = group && group->len ? group->pdata[k] : names->pdata[i];
            if (!mark(sources, name, marks)) {
                lp_fail(err, LP_E_INPUT,
                        "the data has no site or pair '%s'%s%s; 'limpet eval inspect' lists them",
                        name, group ? ", which is named in " : "", group ? split : "");
                return NULL;
            }
        }
    }
    for (guint i = sources->len; i-- > 0;)
        if (!marks[i])
            g_array_remove_index(sources, i);
    return g_steal_pointer(&sources);
}
