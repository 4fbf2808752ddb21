#include "webdriver/protocol.h"

#include "base/text.h"

json_object *lp_webdriver_send(lp_client *driver, const char *method, const char *path,
                               const char *body, lp_error *err)
{
    lp_request request = {method, path, .body = body, .length = body ? strlen(body) : 0};
    g_autoptr(lp_response) response = lp_client_send(driver, &request, err);
    if (!response)
        return NULL;
    g_autoptr(json_object) answer = lp_json_parse(response->body->str, response->body->len, NULL);
    if (json_object_object_get_ex(answer, "value", NULL))
        return g_steal_pointer(&answer);
    lp_fail(err, LP_E_INPUT, "%s is not a WebDriver endpoint: it answered %s with HTTP %ld",
            lp_client_name(driver), path, response->status);
    return NULL;
}

const char *lp_webdriver_error(json_object *answer)
{
    return lp_json_string(lp_json_member(answer, "value"), "error");
}

json_object *lp_webdriver_demand(lp_client *driver, const char *method, const char *path,
                                 const char *body, lp_error *err)
{
    g_autoptr(json_object) answer = lp_webdriver_send(driver, method, path, body, err);
    if (!lp_webdriver_error(answer))
        return g_steal_pointer(&answer);
    const char *message = lp_json_string(lp_json_member(answer, "value"), "message");
    message = message && *message ? message : lp_webdriver_error(answer);
    lp_fail(err, LP_E_IO, "%.*s", (int)strcspn(message, "\n"), message);
    return NULL;
}

json_object *lp_webdriver_call(lp_client *driver, const char *session, const char *function,
                               json_object *request, lp_error *err)
{
    g_autofree char *script = g_strconcat("return (", function, ")(arguments[0])", NULL);
    g_autoptr(json_object) body = json_object_new_object();
    json_object *arguments = json_object_new_array();
    json_object_array_add(arguments, json_object_get(request));
    lp_json_set_string(body, "script", script);
    json_object_object_add(body, "args", arguments);
    g_autofree char *path = g_strconcat(session, "/execute/sync", NULL);
    return lp_webdriver_send(driver, "POST", path, lp_json_text(body), err);
}
