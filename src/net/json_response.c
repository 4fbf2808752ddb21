#include "net/json_response.h"

lp_response *lp_json_response(long status, json_object *value)
{
    g_autofree char *body = g_strconcat("{\"value\":", lp_json_text(value), "}", NULL);
    return lp_response_new(status, "application/json; charset=utf-8", body);
}

lp_response *lp_json_failure(long status, const char *name, const char *message)
{
    g_autoptr(json_object) value = json_object_new_object();
    g_autofree char *signed_message = g_strconcat("limpet: ", message, NULL);
    lp_json_set_string(value, "error", name);
    lp_json_set_string(value, "message", signed_message);
    lp_json_set_string(value, "stacktrace", "");
    return lp_json_response(status, value);
}
