#include "report/excerpt.h"

#include "page/page.h"

#include <string.h>

static char *trim(const char *line, size_t same_start, size_t same_end)
{
    static const char strings[] = "(\"[^\"]*\"|'[^']*')|[\"'].*(*SKIP)(*FAIL)";
    g_autofree char *start = g_strndup(line, same_start);
    g_autoptr(GRegex) literal = g_regex_new(strings, G_REGEX_RAW, 0, NULL);
    g_autofree char *masked =
        g_regex_replace(literal, g_strchug(start), -1, 0, "\"" LP_MASK "\"", 0, NULL);
    const char *changed = line + same_start, *rest = line + strlen(line) - same_end;
    size_t kept = strcspn(rest, "),\r");
    kept = strstr(rest, "  ") && strstr(rest, "  ") < rest + kept
               ? (size_t)(strstr(rest, "  ") - rest)
               : kept + (rest[kept] == ')');
    g_autofree char *text = g_strdup_printf("%s%.*s%s", masked, (int)(rest + kept - changed),
                                            changed, rest[kept] && rest[kept] != '\r' ? " …" : "");
    return g_utf8_make_valid(text, -1);
}

struct lp_excerpts {
    char **lines;
    GHashTable
        *changed; /* "-" or "+", a line's number and its file's base name -> GQueue of change */
};

typedef struct {
    const char *file, *text;
} change;

static void free_changes(void *list)
{
    g_queue_free_full(list, g_free);
}

static char *key_of(char side, size_t line, const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return g_strdup_printf("%c%zu %.*s", side, line, (int)strcspn(name, "\"\t"), name);
}

lp_excerpts *lp_excerpts_new(const char *patch)
{
    lp_excerpts *all = g_new(lp_excerpts, 1);
    *all = (lp_excerpts){g_strsplit(patch, "\n", -1),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_changes)};
    const char *file = "";
    size_t old_line = 0, new_line = 0;
    for (char **at = all->lines; *at; at++) {
        if (g_str_has_prefix(*at, "--- ") && at[1] && g_str_has_prefix(at[1], "+++ ")) {
            file = *++at;
        } else if (g_str_has_prefix(*at, "@@ -")) {
            old_line = new_line = strtoul(*at + strlen("@@ -"), NULL, 10);
        } else if (**at == ' ') {
            old_line++, new_line++;
        } else if (**at == '-' || **at == '+') {
            g_autofree char *key = key_of(**at, **at == '-' ? old_line++ : new_line++, file);
            if (!g_hash_table_contains(all->changed, key))
                g_hash_table_insert(all->changed, g_strdup(key), g_queue_new());
            g_queue_push_tail(g_hash_table_lookup(all->changed, key),
                              g_memdup2(&(change){file, *at + 1}, sizeof(change)));
        }
    }
    return all;
}

void lp_excerpts_free(lp_excerpts *all)
{
    if (!all)
        return;
    g_strfreev(all->lines);
    g_hash_table_unref(all->changed);
    g_free(all);
}

static const char *find_line(const lp_excerpts *all, char side, size_t line, const char *path)
{
    g_autofree char *key = key_of(side, line, path);
    const GQueue *namesakes = g_hash_table_lookup(all->changed, key);
    for (const GList *item = namesakes ? namesakes->head : NULL; item; item = item->next)
        if (strstr(((change *)item->data)->file, g_str_has_prefix(path, "./") ? path + 2 : path))
            return ((change *)item->data)->text;
    return NULL;
}

bool lp_excerpt(const lp_excerpts *all, const char *path, size_t line, char **before, char **after)
{
    const char *old = find_line(all, '-', line, path), *new = find_line(all, '+', line, path);
    if (!old || !new)
        return false;
    size_t start = 0, end = 0, old_length = strlen(old), new_length = strlen(new);
    while (old[start] && old[start] == new[start])
        start++;
    while (end < MIN(old_length, new_length) - start &&
           old[old_length - end - 1] == new[new_length - end - 1])
        end++;
    *before = trim(old, start, end);
    *after = trim(new, start, end);
    return true;
}
