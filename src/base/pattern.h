/* A regular expression that is compiled on first use and then shared by every thread. It works on
 * bytes, so the text need not be UTF-8. Declare one as `static lp_pattern p = {.text = "..."}`. */
#ifndef LP_BASE_PATTERN_H
#define LP_BASE_PATTERN_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *text;
    GRegex *compiled;
} lp_pattern;

static inline const GRegex *lp_pattern_regex(lp_pattern *pattern)
{
    if (g_once_init_enter(&pattern->compiled))
        g_once_init_leave(&pattern->compiled,
                          g_regex_new(pattern->text, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    return pattern->compiled;
}

static inline bool lp_pattern_finds(lp_pattern *pattern, const char *text)
{
    return g_regex_match(lp_pattern_regex(pattern), text, 0, NULL);
}

/* The first group of the first match within `length` bytes, or NULL. */
static inline char *lp_pattern_capture(lp_pattern *pattern, const char *bytes, size_t length)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(lp_pattern_regex(pattern), bytes, (gssize)length, 0, 0, &match, NULL);
    return g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
}

#endif
