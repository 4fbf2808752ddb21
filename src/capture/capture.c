#include "capture/capture.h"

#include <string.h>

extern const char lp_capture_script[], lp_head_script[], lp_probe_script[], lp_reach_script[],
    lp_reuse_script[], lp_state_script[], lp_styles_script[];

/* The scripts are sent many times a second, so their comments and indentation stay here. */
static void *join(void *parts)
{
    g_autofree char *script = g_strjoinv("", parts);
    g_autoptr(GRegex) padding =
        g_regex_new("/\\*.*?\\*/|^ *// [^\n]*|^ +", G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(padding, script, -1, 0, "", 0, NULL);
}

const char *lp_capture_function(void)
{
    static GOnce once = G_ONCE_INIT;
    static const char *const parts[] = {"(request) => {\n",
                                        lp_head_script,
                                        lp_state_script,
                                        lp_styles_script,
                                        lp_reach_script,
                                        lp_reuse_script,
                                        lp_capture_script,
                                        "return limpetCapture(request);}",
                                        NULL};
    return g_once(&once, join, (void *)parts);
}

/* A listener holds the probe between scripts, since a page cannot list those. */
#define ASK_FOR_PROBE                                                                              \
    "const asking = new CustomEvent('limpet-probe', {detail: {}}); window.dispatchEvent(asking);"  \
    "const {probe} = asking.detail;"

const char *lp_probe_function(void)
{
    static GOnce once = G_ONCE_INIT;
    static const char start[] =
        "(request) => {" ASK_FOR_PROBE "if (probe) return probe(request);\n";
    static const char end[] =
        "window.addEventListener('limpet-probe', (event) => (event.detail.probe = limpetProbe));"
        "return limpetProbe(request);}";
    static const char *const parts[] = {start, lp_head_script, lp_probe_script, end, NULL};
    return g_once(&once, join, (void *)parts);
}

const char *lp_probe_again_function(void)
{
    return "(request) => {" ASK_FOR_PROBE "return probe ? probe(request) : null;}";
}

const char *lp_probe_library(void)
{
    static GOnce once = G_ONCE_INIT;
    static const char *const parts[] = {
        "(() => {\n",
        lp_head_script,
        lp_probe_script,
        lp_styles_script,
        lp_reach_script,
        "return {limpetHead, limpetProbe, limpetReach, limpetSign};})()",
        NULL};
    return g_once(&once, join, (void *)parts);
}

bool lp_probe_says_secret(json_object *head, bool may_move)
{
    json_object *secret = lp_json_member(head, "secret");
    return !head || json_object_get_boolean(secret) ||
           ((may_move || !secret) && json_object_get_boolean(lp_json_member(head, "asksSecret")));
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
