#include "links/crawl/robots.h"

#include "base/limits.h"
#include "base/text.h"
#include "text/url.h"

struct lp_robots {
    GPtrArray *rules; /* a pattern after '+' to allow or '-' to forbid */
};

lp_robots *lp_robots_parse(const char *text)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) general = g_ptr_array_new_with_free_func(g_free);
    bool names_us = false, for_us = false, for_all = false, in_rules = false;
    g_autofree char *start = g_strndup(text, MIN(strlen(text), LP_MAX_ROBOTS_BYTES));
    char *rest = start + (g_str_has_prefix(start, "\xEF\xBB\xBF") ? 3 : 0);
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        line[strcspn(line, "#")] = '\0';
        char *key = g_strstrip(strsep(&line, ":"));
        if (!line)
            continue;
        const char *value = g_strstrip(line);
        bool allows = g_ascii_strcasecmp(key, "allow") == 0;
        if (g_ascii_strcasecmp(key, "user-agent") == 0) {
            line[strcspn(line, "/")] = '\0';
            for_us = (for_us && !in_rules) || g_ascii_strcasecmp(value, "limpet") == 0;
            for_all = (for_all && !in_rules) || lp_text_equal(value, "*");
            names_us |= for_us;
            in_rules = false;
        } else if (allows || g_ascii_strcasecmp(key, "disallow") == 0) {
            in_rules = true;
            g_autofree char *pattern = lp_url_decode(value);
            if (*pattern && (for_us || for_all))
                g_ptr_array_add(for_us ? own : general,
                                g_strconcat(allows ? "+" : "-", pattern, NULL));
        }
    }
    lp_robots *robots = g_new(lp_robots, 1);
    robots->rules = g_ptr_array_ref(names_us ? own : general);
    return robots;
}

void lp_robots_free(lp_robots *robots)
{
    if (!robots)
        return;
    g_ptr_array_unref(robots->rules);
    g_free(robots);
}

/* Each piece between stars takes its first match, so no pattern makes this backtrack. */
static bool matches(const char *pattern, const char *path)
{
    for (bool floating = false;; floating = true) {
        size_t length = strcspn(pattern, "*"), left = strlen(path);
        if (!pattern[length] && length > 0 && pattern[length - 1] == '$')
            return (floating ? left >= length - 1 : left == length - 1) &&
                   memcmp(path + left - (length - 1), pattern, length - 1) == 0;
        const char *found = memmem(path, floating ? left : MIN(left, length), pattern, length);
        if (!found || !pattern[length])
            return found != NULL;
        path = found + length;
        pattern += length + 1;
    }
}

bool lp_robots_allow(const lp_robots *robots, const char *path)
{
    g_autofree char *decoded = lp_url_decode(path);
    size_t best = 0;
    bool allowed = true;
    for (unsigned i = 0; i < robots->rules->len; i++) {
        const char *rule = robots->rules->pdata[i];
        size_t length = strlen(rule);
        if ((length > best || (length == best && *rule == '+')) && matches(rule + 1, decoded)) {
            best = length;
            allowed = *rule == '+';
        }
    }
    return allowed;
}
