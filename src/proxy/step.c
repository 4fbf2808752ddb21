#include "proxy/step.h"

#include "base/text.h"
#include "webdriver/protocol.h"

static const struct {
    const char *route; /* with "*" for an element or shadow root */
    lp_step_kind kind;
} posts[] = {
    {"/element", LP_FIND},
    {"/elements", LP_FIND},
    {"/element/*/element", LP_FIND},
    {"/element/*/elements", LP_FIND},
    {"/shadow/*/element", LP_FIND},
    {"/shadow/*/elements", LP_FIND},
    {"/element/*/click", LP_CLICK},
    {"/element/*/clear", LP_CLICK},
    {"/element/*/value", LP_TYPE},
    {"/actions", LP_ACTIONS},
    {"/cookie", LP_ADD_COOKIE},
    {"/timeouts", LP_SET_TIMEOUTS},
    {"/alert/accept", LP_ANSWER_ALERT},
    {"/alert/dismiss", LP_ANSWER_ALERT},
    {"/alert/text", LP_ANSWER_ALERT},
    {"/frame", LP_ENTER_FRAME},
    {"/frame/parent", LP_LEAVE_FRAME},
    {"/url", LP_GO_TO_TOP},
    {"/back", LP_GO_TO_TOP},
    {"/forward", LP_GO_TO_TOP},
    {"/refresh", LP_GO_TO_TOP},
    {"/window", LP_GO_TO_TOP},
};

/* Element ids differ from run to run, so each is spelled as the locator that found it. */
static void spell_relative(GString *text, json_object *part, const lp_trail *trail)
{
    const char *element = lp_json_string(part, LP_ELEMENT_KEY);
    if (element) {
        const lp_find *origin = lp_trail_origin(trail, element);
        g_string_append(text, origin ? origin->value : "an element");
    } else if (json_object_is_type(part, json_type_object)) {
        for (struct lh_entry *member = lh_table_head(json_object_get_object(part)); member;
             member = lh_entry_next(member))
            spell_relative(text, lh_entry_v(member), trail);
        return;
    } else if (json_object_is_type(part, json_type_array)) {
        for (size_t i = 0; i < lp_json_length(part); i++)
            spell_relative(text, lp_json_item(part, i), trail);
        return;
    } else if (part) {
        g_string_append(text, json_object_get_string(part));
    }
    g_string_append_c(text, ' ');
}

static void read_script(lp_step *step, const lp_request *request, const lp_trail *trail)
{
    /* Clients name their own scripts in a comment at the start. */
    g_autofree char *start = g_strndup(request->body, MIN(request->length, 48));
    if (strstr(start, "/* isDisplayed */") || strstr(start, "/* getAttribute */"))
        step->kind = LP_READ;
    if (step->kind == LP_READ || !strstr(request->body, "\"relative\""))
        return;
    step->body = lp_json_parse(request->body, request->length, NULL);
    json_object *relative =
        lp_json_member(lp_json_item(lp_json_member(step->body, "args"), 0), "relative");
    if (!lp_json_member(relative, "root") || !lp_json_member(relative, "filters"))
        return;
    GString *text = g_string_new("");
    spell_relative(text, lp_json_member(relative, "root"), trail);
    spell_relative(text, lp_json_member(relative, "filters"), trail);
    step->kind = LP_FIND;
    step->relative = g_strchomp(g_string_free(text, false));
    step->find = (lp_find){.strategy = "relative",
                           .value = step->relative,
                           .wants_list = true,
                           .as_xpath = lp_json_string(lp_json_member(relative, "root"), "xpath")};
}

lp_step *lp_step_read(const lp_request *request, const char *route, const lp_trail *trail)
{
    lp_step *step = g_new0(lp_step, 1);
    g_auto(GStrv) parts = g_strsplit(route, "/", 4);
    if (g_strv_length(parts) == 4 && lp_text_has_word("element shadow", parts[1])) {
        step->is_shadow_root = lp_text_equal(parts[1], "shadow");
        step->element = g_uri_unescape_string(parts[2], NULL);
        lp_text_take(&parts[2], g_strdup("*"));
    }
    g_autofree char *pattern = g_strjoinv("/", parts);
    if (lp_text_equal(request->method, "GET")) {
        step->kind = step->element && lp_text_equal(pattern, "/element/*/shadow")
                         ? LP_GET_SHADOW_ROOT
                         : LP_READ;
        return step;
    }
    step->kind = LP_CHANGE;
    if (!lp_text_equal(request->method, "POST"))
        return step;
    if (lp_text_equal(pattern, "/execute/sync"))
        read_script(step, request, trail);
    for (size_t i = 0; i < G_N_ELEMENTS(posts); i++) {
        if (!lp_text_equal(posts[i].route, pattern))
            continue;
        step->kind = posts[i].kind;
        step->body = lp_json_parse(request->body, request->length, NULL);
        step->find = (lp_find){.strategy = lp_json_string(step->body, "using"),
                               .value = lp_json_string(step->body, "value"),
                               .wants_list = g_str_has_suffix(pattern, "s")};
    }
    step->is_malformed = step->kind == LP_FIND && !(step->find.strategy && step->find.value);
    if (step->is_malformed)
        step->kind = LP_READ;
    return step;
}

void lp_step_free(lp_step *step)
{
    if (!step)
        return;
    g_free(step->element);
    json_object_put(step->body);
    g_free(step->relative);
    g_free(step);
}
