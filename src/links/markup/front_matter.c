#include "links/markup/front_matter.h"

#include "base/pattern.h"

#include <string.h>

size_t lp_front_matter_length(const char *text)
{
    static lp_pattern fenced = {
        .text =
            "\\A(---|\\+\\+\\+)[ \\t\\r]*\\n(?=[\\s#]*[\\w\"'-])(?s:.*?)\\n\\1[ \\t\\r]*(\\n|\\z)"};
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if ((*text == '-' || *text == '+') && g_regex_match(lp_pattern_regex(&fenced), text, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return (size_t)end;
}

static const char *after_key(const char *text, size_t length, const char *key)
{
    size_t size = strlen(key);
    for (const char *at = text; at < text + length; at = strchrnul(at, '\n') + 1) {
        const char *sign = strncmp(at, key, size) == 0 ? at + size + strspn(at + size, " ") : "";
        if (*sign == ':' || *sign == '=')
            return sign + 1 + strspn(sign + 1, " \t");
    }
    return NULL;
}

static char *read_scalar(const char *at, const char *enders)
{
    if (*at == '"' || *at == '\'')
        return g_strndup(at + 1, strcspn(at + 1, *at == '"' ? "\"\n" : "'\n"));
    char *value = g_strndup(at, strcspn(at, enders)), *comment = strstr(value, " #");
    if (comment)
        *comment = '\0';
    return g_strstrip(value);
}

char *lp_front_matter_value(const char *text, size_t length, const char *key)
{
    const char *at = after_key(text, length, key);
    g_autofree char *value = at ? read_scalar(at, "\n") : NULL;
    return value && *value ? g_steal_pointer(&value) : NULL;
}

GStrv lp_front_matter_list(const char *text, size_t length, const char *key)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    for (const char *at = after_key(text, length, key); at && at < text + length;) {
        at += strspn(at, "[], \t\r");
        if (*at == '\n' && !(at[1] && strchr(" \t-", at[1])))
            break;
        if (*at == '\n' || *at == '-') {
            at++;
            continue;
        }
        g_autofree char *item = read_scalar(at, ",]\n");
        g_strv_builder_add(items, item);
        at += strcspn(at, ",]\n");
    }
    return g_strv_builder_end(items);
}
