#include "proxy/control.h"

#include "base/text.h"
#include "net/server.h"
#include "proxy/adapter.h"
#include "webdriver/protocol.h"

struct lp_control {
    lp_run *run;
    lp_roster *roster;
    lp_adapter *adapter;
    lp_server *server;
    char *token, *url;
};

static void complain(void *data, const char *message)
{
    lp_run_warn(((lp_control *)data)->run, message);
}

static lp_response *answer_request(void *data, const lp_request *request)
{
    lp_control *control = data;
    if (!g_str_has_prefix(request->path + 1, control->token))
        return lp_webdriver_failure(404, "unknown command", "no such path");
    const char *route = request->path + 1 + strlen(control->token);
    lp_error err;
    g_autoptr(json_object) body = lp_json_parse(request->body, request->length, NULL);
    g_autoptr(json_object) value = NULL;
    if (lp_adapter_answer(control->adapter, route, body, &value))
        return lp_webdriver_answer(200, value);
    if (!lp_text_equal(route, "/test"))
        return lp_webdriver_failure(404, "unknown command", "no such path");
    if (lp_roster_report(control->roster, body, &err))
        return lp_webdriver_answer(200, NULL);
    complain(control, err.message);
    return lp_webdriver_failure(400, "invalid argument", err.message);
}

lp_control *lp_control_start(lp_run *run, lp_roster *roster, lp_error *err)
{
    g_autoptr(lp_control) control = g_new0(lp_control, 1);
    *control =
        (lp_control){run, roster, lp_adapter_new(run, roster), .token = g_uuid_string_random()};
    control->server = lp_server_start(
        "127.0.0.1", 0, (lp_server_handlers){control, answer_request, NULL, complain}, err);
    if (!control->server)
        return NULL;
    control->url =
        g_strdup_printf("http://127.0.0.1:%d/%s", lp_server_port(control->server), control->token);
    return g_steal_pointer(&control);
}

void lp_control_free(lp_control *control)
{
    if (!control)
        return;
    lp_server_free(control->server);
    lp_adapter_free(control->adapter);
    g_free(control->token);
    g_free(control->url);
    g_free(control);
}

const char *lp_control_url(const lp_control *control)
{
    return control->url;
}
