#include "proxy/command.h"

#include "base/text.h"
#include "locator/query/spell.h"
#include "webdriver/protocol.h"

static const struct {
    const char *route; /* with "*" for an element or shadow root */
    lp_driver_command_kind kind;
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
    {"/goog/cdp/execute", LP_CHANGE},
    {"/ms/cdp/execute", LP_CHANGE},
    {"/chromium/send_command", LP_CHANGE},
    {"/chromium/send_command_and_get_result", LP_CHANGE},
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
static void spell_relative(GString *text, json_object *part, const lp_find_context *find_context)
{
    const char *element = lp_json_string(part, LP_ELEMENT_KEY);
    if (element) {
        const lp_origin *origin = lp_find_context_origin(find_context, element);
        g_string_append(text, origin ? origin->find->value : "an element");
    } else if (json_object_is_type(part, json_type_object)) {
        for (struct lh_entry *member = lh_table_head(json_object_get_object(part)); member;
             member = lh_entry_next(member))
            spell_relative(text, lh_entry_v(member), find_context);
        return;
    } else if (json_object_is_type(part, json_type_array)) {
        for (size_t i = 0; i < lp_json_length(part); i++)
            spell_relative(text, lp_json_item(part, i), find_context);
        return;
    } else if (part) {
        g_string_append(text, json_object_get_string(part));
    }
    g_string_append_c(text, ' ');
}

/* Selenium's script takes the old strategies too. NULL for one that it does not have. */
static char *spell_root(json_object *root)
{
    static const struct {
        const char *strategy, *before, *after;
        char *(*quote)(const char *);
    } forms[] = {
        {"css selector", "", "", g_strdup},
        {"tag name", "", "", g_strdup},
        {"xpath", "(", ")", g_strdup},
        {"id", "[id=", "]", lp_spell_css_string},
        {"name", "[name=", "]", lp_spell_css_string},
        {"class name", ".", "", lp_spell_css_name},
        {"link text", "//a[normalize-space()=", "]", lp_spell_xpath_string},
        {"partial link text", "//a[contains(., ", ")]", lp_spell_xpath_string},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        const char *value = lp_json_string(root, forms[i].strategy);
        g_autofree char *quoted = value ? forms[i].quote(value) : NULL;
        if (quoted)
            return g_strconcat(forms[i].before, quoted, forms[i].after, NULL);
    }
    return NULL;
}

static void read_script(lp_driver_command *command, const lp_request *request,
                        const lp_find_context *find_context)
{
    /* Clients name their own scripts in a comment at the start. */
    g_autofree char *start = g_strndup(request->body, MIN(request->length, 48));
    command->asks_if_shown = strstr(start, "/* isDisplayed */");
    command->reads_element = strstr(start, "/* getAttribute */");
    if (command->asks_if_shown || command->reads_element)
        command->kind = LP_READ;
    /* Its one argument is the element, and the script is too long to parse at every poll. */
    if (command->asks_if_shown) {
        const char *reference = g_strrstr(request->body, "\"" LP_ELEMENT_KEY "\"");
        g_auto(GStrv) parts = g_strsplit(reference ? reference : "", "\"", 5);
        command->element = g_strv_length(parts) == 5 ? g_strdup(parts[3]) : NULL;
        return;
    }
    if (!(strstr(request->body, "\"relative\"") || strstr(request->body, LP_ELEMENT_KEY)))
        return;
    command->body = lp_json_parse(request->body, request->length, NULL);
    command->arguments = lp_json_member(command->body, "args");
    json_object *relative = lp_json_member(lp_json_item(command->arguments, 0), "relative");
    if (!lp_json_member(relative, "root") || !lp_json_member(relative, "filters"))
        return;
    GString *text = g_string_new("");
    spell_relative(text, lp_json_member(relative, "root"), find_context);
    spell_relative(text, lp_json_member(relative, "filters"), find_context);
    command->kind = LP_FIND;
    command->relative = g_strchomp(g_string_free(text, false));
    command->relative_root = spell_root(lp_json_member(relative, "root"));
    command->find = (lp_find){.strategy = "relative",
                              .value = command->relative,
                              .wants_list = true,
                              .claim = command->relative_root};
}

/* Whether it is shown or enabled, its tag and its box say nothing of which state it is in. */
static bool reads_element(const char *pattern)
{
    static const char *const reads[] = {"/element/*/text", "/element/*/attribute/",
                                        "/element/*/property/", "/element/*/selected",
                                        "/element/*/computedlabel"};
    for (size_t i = 0; i < G_N_ELEMENTS(reads); i++)
        if (g_str_has_prefix(pattern, reads[i]))
            return true;
    return false;
}

lp_driver_command *lp_driver_command_read(const lp_request *request, const char *route,
                                          const lp_find_context *find_context)
{
    lp_driver_command *command = g_new0(lp_driver_command, 1);
    g_auto(GStrv) parts = g_strsplit(route, "/", 4);
    if (g_strv_length(parts) == 4 && lp_text_has_word("element shadow", parts[1])) {
        command->is_shadow_root = lp_text_equal(parts[1], "shadow");
        command->element = g_uri_unescape_string(parts[2], NULL);
        lp_text_take(&parts[2], g_strdup("*"));
    }
    g_autofree char *pattern = g_strjoinv("/", parts);
    if (lp_text_equal(request->method, "GET")) {
        command->kind = command->element && lp_text_equal(pattern, "/element/*/shadow")
                            ? LP_GET_SHADOW_ROOT
                            : LP_READ;
        command->reads_element = reads_element(pattern);
        command->asks_if_shown = lp_text_equal(pattern, "/element/*/displayed");
        return command;
    }
    command->kind = LP_CHANGE;
    if (!lp_text_equal(request->method, "POST"))
        return command;
    if (g_str_has_prefix(pattern, "/execute/"))
        read_script(command, request, find_context);
    for (size_t i = 0; i < G_N_ELEMENTS(posts); i++) {
        if (!lp_text_equal(posts[i].route, pattern))
            continue;
        command->kind = posts[i].kind;
        command->body = lp_json_parse(request->body, request->length, NULL);
        command->find = (lp_find){.strategy = lp_json_string(command->body, "using"),
                                  .value = lp_json_string(command->body, "value"),
                                  .wants_list = g_str_has_suffix(pattern, "s")};
    }
    command->is_malformed =
        command->kind == LP_FIND && !(command->find.strategy && command->find.value);
    if (command->is_malformed)
        command->kind = LP_READ;
    return command;
}

void lp_driver_command_free(lp_driver_command *command)
{
    if (!command)
        return;
    g_free(command->element);
    json_object_put(command->body);
    g_free(command->relative);
    g_free(command->relative_root);
    g_free(command);
}
