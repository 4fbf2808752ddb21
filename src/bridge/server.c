#include "bridge/server.h"

#include "base/text.h"
#include "bridge/finds.h"
#include "net/json_response.h"
#include "net/server.h"

struct lp_bridge {
    lp_run *run;
    lp_running_tests *running_tests;
    lp_bridge_finds *finds;
    lp_gateway *gateway;
    lp_server *server;
    char *token, *url, *gateway_path;
};

static void complain(void *data, const char *message)
{
    lp_run_warn(((lp_bridge *)data)->run, message);
}

static lp_response *refuse(lp_bridge *bridge, const lp_error *err)
{
    complain(bridge, err->message);
    return lp_json_failure(400, "invalid argument", err->message);
}

static bool check_version(json_object *body, lp_error *err)
{
    json_object *version = lp_json_member(body, "version");
    return !version || json_object_get_int(version) == LP_BRIDGE_VERSION ||
           lp_fail(
               err, LP_E_UNSUPPORTED,
               "the test runner speaks version %.20s of the bridge, and this limpet version %d; "
               "install both from one release",
               lp_json_text(version), LP_BRIDGE_VERSION);
}

static lp_response *answer_request(void *data, const lp_request *request)
{
    lp_bridge *bridge = data;
    if (!g_str_has_prefix(request->path + 1, bridge->token))
        return lp_json_failure(404, "unknown command", "no such path");
    if (g_str_has_prefix(request->path, bridge->gateway_path))
        return lp_gateway_answer(bridge->gateway, request);
    const char *route = request->path + 1 + strlen(bridge->token);
    lp_error err;
    g_autoptr(json_object) body = lp_json_parse(request->body, request->length, NULL);
    if (!check_version(body, &err))
        return refuse(bridge, &err);
    g_autoptr(json_object) value = NULL;
    if (lp_bridge_finds_answer(bridge->finds, route, body, &value))
        return lp_json_response(200, value);
    if (!lp_text_equal(route, "/test"))
        return lp_json_failure(404, "unknown command", "no such path");
    if (lp_running_tests_report(bridge->running_tests, body, &err))
        return lp_json_response(200, NULL);
    return refuse(bridge, &err);
}

static lp_relay *open_socket(void *data, const lp_request *request, lp_error *err)
{
    lp_bridge *bridge = data;
    if (g_str_has_prefix(request->path, bridge->gateway_path))
        return lp_gateway_open_socket(bridge->gateway, request, err);
    lp_fail(err, LP_E_INPUT, "no such path");
    return NULL;
}

lp_bridge *lp_bridge_start(const lp_endpoint_options *options, lp_error *err)
{
    g_autoptr(lp_bridge) bridge = g_new0(lp_bridge, 1);
    *bridge = (lp_bridge){options->run, options->running_tests,
                          lp_bridge_finds_new(options->run, options->running_tests),
                          .token = g_uuid_string_random()};
    bridge->gateway_path = g_strconcat("/", bridge->token, "/driver/", NULL);
    bridge->gateway = lp_gateway_new(options, bridge->gateway_path);
    bridge->server = lp_server_start(
        "127.0.0.1", 0, (lp_server_handlers){bridge, answer_request, open_socket, complain}, err);
    if (!bridge->server)
        return NULL;
    bridge->url =
        g_strdup_printf("http://127.0.0.1:%d/%s", lp_server_port(bridge->server), bridge->token);
    return g_steal_pointer(&bridge);
}

void lp_bridge_free(lp_bridge *bridge)
{
    if (!bridge)
        return;
    lp_gateway_cancel(bridge->gateway);
    lp_server_free(bridge->server);
    lp_gateway_free(bridge->gateway);
    g_free(bridge->gateway_path);
    lp_bridge_finds_free(bridge->finds);
    g_free(bridge->token);
    g_free(bridge->url);
    g_free(bridge);
}

const char *lp_bridge_url(const lp_bridge *bridge)
{
    return bridge->url;
}

lp_gateway *lp_bridge_gateway(const lp_bridge *bridge)
{
    return bridge->gateway;
}
