#include "capture/capture.h"

#include <string.h>

extern const char lp_capture_script[], lp_state_script[], lp_styles_script[], lp_reach_script[];

/* The scripts are sent many times a second, so their comments and indentation stay here. */
static void *compact(void *script)
{
    g_autoptr(GRegex) padding =
        g_regex_new("/\\*.*?\\*/|^ *// [^\n]*|^ +", G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
    return g_strstrip(g_regex_replace_literal(padding, script, -1, 0, "", 0, NULL));
}

const char *lp_state_function(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compact, (void *)lp_state_script);
}

static void *join_scripts(void *unused)
{
    (void)unused;
    g_autofree char *capture = compact((void *)lp_capture_script);
    g_autofree char *styles = compact((void *)lp_styles_script);
    g_autofree char *reach = compact((void *)lp_reach_script);
    return g_strconcat("(request) => {", lp_state_function(), styles, reach, capture,
                       "return limpetCapture(request);}", NULL);
}

const char *lp_capture_function(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, join_scripts, NULL);
}

lp_capture *lp_capture_read(const char *text, lp_error *err)
{
    const char *end = text ? strchr(text, '\n') : NULL;
    g_autoptr(json_object) head = end ? lp_json_parse(text, (size_t)(end - text), NULL) : NULL;
    if (!head) {
        lp_fail(err, LP_E_SYNTAX, "the page did not let itself be read");
        return NULL;
    }
    int limit = json_object_get_int(lp_json_member(head, "limit"));
    if (limit) {
        lp_fail(err, LP_E_LIMIT, "the page has more than the limit of %d nodes", limit);
        return NULL;
    }
    lp_capture *capture = g_new(lp_capture, 1);
    *capture = (lp_capture){g_steal_pointer(&head), end[1] ? g_strdup(end + 1) : NULL};
    return capture;
}

void lp_capture_free(lp_capture *capture)
{
    if (!capture)
        return;
    json_object_put(capture->head);
    g_free(capture->snapshot);
    g_free(capture);
}
