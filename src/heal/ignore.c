#include "heal/ignore.h"

#include <glib.h>
#include <string.h>

static void *compile_spelling(void *unused)
{
    (void)unused;
    return g_regex_new("^(?|\\*?\\[(id|name)=[\"'](.*)[\"']\\]|([#.])((?:[\\w-]|\\\\.)+))$", 0, 0,
                       NULL);
}

bool lp_patterns_name(const char *const *patterns, const char *locator)
{
    if (!patterns)
        return false;
    /* GLib's patterns abort on bytes that are not UTF-8, and a client may send any. */
    g_autofree char *text = g_utf8_make_valid(locator, -1);
    static GOnce once = G_ONCE_INIT;
    g_autoptr(GMatchInfo) spelling = NULL;
    g_autoptr(GString) bare = g_string_new(text), as_css = g_string_new(text);
    if (g_regex_match(g_once(&once, compile_spelling, NULL), text, 0, &spelling)) {
        g_autofree char *kind = g_match_info_fetch(spelling, 1);
        g_autofree char *name = g_match_info_fetch(spelling, 2);
        g_string_replace(g_string_assign(bare, name), "\\", "", 0);
        if (strcmp(kind, "id") == 0)
            g_string_printf(as_css, "#%s", bare->str);
    }
    for (const char *const *pattern = patterns; *pattern; pattern++) {
        g_autofree char *valid = g_utf8_make_valid(*pattern, -1);
        if (g_pattern_match_simple(valid, text) || g_pattern_match_simple(valid, bare->str) ||
            g_pattern_match_simple(valid, as_css->str))
            return true;
    }
    return false;
}

bool lp_is_ignored(const char *const *patterns, const char *locator)
{
    return strstr(locator, "limpet-ignore") || lp_patterns_name(patterns, locator);
}
