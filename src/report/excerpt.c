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

bool lp_excerpt(const char *patch, const char *path, size_t line, char **before, char **after)
{
    g_auto(GStrv) lines = g_strsplit(patch, "\n", -1);
    const char *old = NULL, *new = NULL;
    bool is_file = false;
    size_t old_line = 0, new_line = 0;
    for (char **at = lines; *at && !(old && new); at++) {
        if (g_str_has_prefix(*at, "--- ") && at[1] && g_str_has_prefix(at[1], "+++ ")) {
            is_file = strstr(*++at, g_str_has_prefix(path, "./") ? path + 2 : path);
        } else if (g_str_has_prefix(*at, "@@ -")) {
            old_line = new_line = strtoul(*at + strlen("@@ -"), NULL, 10);
        } else if (**at && strchr(" +-", **at)) {
            old = is_file && **at == '-' && old_line == line ? *at + 1 : old;
            new = is_file &&**at == '+' && new_line == line ? *at + 1 : new;
            old_line += **at != '+';
            new_line += **at != '-';
        }
    }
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
