#include "proxy/endpoint.h"

#include "base/lock.h"
#include "base/text.h"
#include "net/json_response.h"
#include "net/server.h"
#include "proxy/bidi.h"
#include "webdriver/protocol.h"

enum { ABANDONED_SECONDS = 3600, QUIET_SECONDS = 60 };

struct lp_endpoint {
    lp_endpoint_options options;
    lp_client *driver;
    lp_server *server;
    GMutex lock;
    GHashTable *sessions;    /* "/session/ID" -> lp_session */
    GHashTable *socket_urls; /* the same -> the driver's BiDi URL */
    char *last_complaint;
    int64_t complained_at;
};

static void complain(void *data, const char *message)
{
    lp_endpoint *endpoint = data;
    if (endpoint->options.run) {
        lp_run_warn(endpoint->options.run, message);
        return;
    }
    LP_HOLD(&endpoint->lock);
    int64_t now = g_get_monotonic_time() / G_TIME_SPAN_SECOND;
    if (lp_text_equal(message, endpoint->last_complaint) &&
        now < endpoint->complained_at + QUIET_SECONDS)
        return;
    lp_text_take(&endpoint->last_complaint, g_strdup(message));
    endpoint->complained_at = now;
    endpoint->options.run_options->say("%s", message);
}

char *lp_session_path_of(const char *path)
{
    const char *id = strstr(path, "/session/");
    id = id ? id + strlen("/session/") : NULL;
    return id ? g_strndup(path, (size_t)(id - path) + strcspn(id, "/?")) : NULL;
}

static lp_session *find_session(lp_endpoint *endpoint, const char *path)
{
    LP_HOLD(&endpoint->lock);
    lp_session *session = path ? g_hash_table_lookup(endpoint->sessions, path) : NULL;
    return session ? lp_session_ref(session) : NULL;
}

static void end_session(lp_endpoint *endpoint, const char *path)
{
    g_autofree char *key = NULL;
    g_autoptr(lp_session) session = NULL;
    g_mutex_lock(&endpoint->lock);
    g_hash_table_remove(endpoint->socket_urls, path);
    g_hash_table_steal_extended(endpoint->sessions, path, (void **)&key, (void **)&session);
    g_mutex_unlock(&endpoint->lock);
    if (!session)
        return;
    lp_session_close(session);
    if (!endpoint->options.run) {
        endpoint->options.finish_run(lp_session_run(session), endpoint->options.data);
        lp_run_free(lp_session_run(session));
    }
}

static void end_idle_sessions(lp_endpoint *endpoint, int64_t seconds)
{
    g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func(g_free);
    g_mutex_lock(&endpoint->lock);
    GHashTableIter each;
    void *path, *session;
    for (g_hash_table_iter_init(&each, endpoint->sessions);
         g_hash_table_iter_next(&each, &path, &session);)
        if (lp_session_idle_seconds(session) >= seconds)
            g_ptr_array_add(idle, g_strdup(path));
    g_mutex_unlock(&endpoint->lock);
    for (unsigned i = 0; i < idle->len; i++)
        end_session(endpoint, idle->pdata[i]);
}

static void begin_session(lp_endpoint *endpoint, const lp_request *request, json_object *answer,
                          lp_response *response)
{
    json_object *value = lp_json_member(answer, "value");
    json_object *capabilities = lp_json_member(value, "capabilities");
    const char *id = lp_json_string(value, "sessionId");
    if (!id)
        return;
    g_autofree char *path = g_strconcat(request->path, "/", id, NULL);
    end_session(endpoint, path);
    const lp_endpoint_options *options = &endpoint->options;
    if (!options->run)
        end_idle_sessions(endpoint, ABANDONED_SECONDS);
    lp_run *run = options->run ? options->run : lp_run_new(options->run_options);
    lp_session *session = lp_session_new(
        (lp_session_options){run, endpoint->driver, options->running_tests, options->owner}, path,
        capabilities);
    LP_HOLD(&endpoint->lock);
    g_hash_table_insert(endpoint->sessions, g_strdup(path), session);
    const char *socket_url = lp_json_string(capabilities, "webSocketUrl");
    if (socket_url && request->host) {
        g_hash_table_insert(endpoint->socket_urls, g_strdup(path),
                            lp_client_lend_login(endpoint->driver, socket_url));
        g_autofree char *own =
            g_strconcat("ws://", request->host, options->mount ? options->mount : "", path, NULL);
        lp_json_set_string(capabilities, "webSocketUrl", own);
        g_string_assign(response->body, lp_json_text(answer));
    }
}

static bool is_webdriver(const lp_endpoint *endpoint, const lp_response *response,
                         json_object *answer, lp_error *err)
{
    const char *name = lp_client_name(endpoint->driver);
    if (json_object_object_get_ex(answer, "value", NULL))
        return true;
    if (response->status == 401 || response->status == 403)
        return lp_fail(err, LP_E_IO, "%s refused the credentials (HTTP %ld)", name,
                       response->status);
    return lp_fail(err, response->status < 500 ? LP_E_INPUT : LP_E_IO,
                   "%s is not a WebDriver endpoint (it answered HTTP %ld); check --upstream", name,
                   response->status);
}

bool lp_endpoint_check_upstream(lp_endpoint *endpoint, lp_error *err)
{
    g_autoptr(lp_response) response =
        lp_client_send(endpoint->driver, &(lp_request){.method = "GET", .path = "/status"}, NULL);
    g_autoptr(json_object) answer =
        response ? lp_json_parse(response->body->str, response->body->len, NULL) : NULL;
    return !response || is_webdriver(endpoint, response, answer, err) || err->code == LP_E_IO;
}

static lp_response *send_outside_session(lp_endpoint *endpoint, const lp_request *request,
                                         lp_error *err)
{
    if (g_str_has_suffix(request->path, "/shutdown")) {
        /* Selenium sleeps a second if the port still answers after this. */
        if (endpoint->options.is_shim)
            lp_server_stop_listening(endpoint->server);
        if (!endpoint->options.owns_driver)
            return lp_json_response(200, NULL);
    }
    /* The client waits for what it takes for a driver to start. A Grid that is full queues. */
    if (endpoint->options.is_shim && !endpoint->options.owns_driver &&
        lp_text_equal(request->path, "/status"))
        return lp_response_new(200, "application/json",
                               "{\"value\": {\"ready\": true, \"message\": \"limpet\"}}");
    g_autoptr(lp_response) response = lp_client_send(endpoint->driver, request, err);
    if (response && lp_text_equal(request->method, "POST") &&
        g_str_has_suffix(request->path, "/session")) {
        g_autoptr(json_object) answer =
            lp_json_parse(response->body->str, response->body->len, NULL);
        if (!is_webdriver(endpoint, response, answer, err))
            return NULL;
        begin_session(endpoint, request, answer, response);
    }
    return g_steal_pointer(&response);
}

/* Suites written for a Grid often have its old prefix in their URL, as the upstream may. */
static const char *strip_prefix(const lp_endpoint *endpoint, const char *path)
{
    static const char prefix[] = "/wd/hub";
    bool is_doubled = g_str_has_prefix(path, "/wd/hub/") &&
                      g_str_has_suffix(lp_client_base(endpoint->driver), prefix);
    return is_doubled ? path + strlen(prefix) : path;
}

lp_response *lp_endpoint_send(lp_endpoint *endpoint, const lp_request *received, int thread,
                              lp_error *err)
{
    lp_request request = *received;
    request.path = strip_prefix(endpoint, request.path);
    g_autofree char *path = lp_session_path_of(request.path);
    g_autoptr(lp_session) session = find_session(endpoint, path);
    lp_response *response = session ? lp_session_send(session, &request, thread, err)
                                    : send_outside_session(endpoint, &request, err);
    if (session && lp_text_equal(request.method, "DELETE") && lp_text_equal(request.path, path))
        end_session(endpoint, path);
    return response;
}

static lp_response *answer_request(void *data, const lp_request *request)
{
    lp_endpoint *endpoint = data;
    lp_error err;
    lp_response *response = lp_endpoint_send(endpoint, request, 0, &err);
    if (response)
        return response;
    /* The shim says so when its driver has died. */
    if (!endpoint->options.owns_driver || err.code != LP_E_IO)
        complain(endpoint, err.message);
    return lp_json_failure(500, "unknown error", err.message);
}

lp_relay *lp_endpoint_open_socket(lp_endpoint *endpoint, const lp_request *request, lp_error *err)
{
    const char *path = strip_prefix(endpoint, request->path);
    g_autoptr(lp_session) session = find_session(endpoint, path);
    g_mutex_lock(&endpoint->lock);
    g_autofree char *url = g_strdup(g_hash_table_lookup(endpoint->socket_urls, path));
    g_mutex_unlock(&endpoint->lock);
    if (!url)
        url = g_strconcat(lp_client_base(endpoint->driver), path, NULL);
    lp_relay *relay = lp_relay_open(url, request, err);
    if (relay && session)
        lp_bidi_watch(relay, session);
    return relay;
}

static lp_relay *open_socket(void *endpoint, const lp_request *request, lp_error *err)
{
    return lp_endpoint_open_socket(endpoint, request, err);
}

lp_endpoint *lp_endpoint_start(const lp_endpoint_options *options, lp_error *err)
{
    g_autoptr(lp_endpoint) endpoint = g_new0(lp_endpoint, 1);
    endpoint->options = *options;
    endpoint->sessions = g_hash_table_new(g_str_hash, g_str_equal);
    endpoint->socket_urls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    endpoint->driver = lp_client_new(options->upstream, err);
    if (!endpoint->driver)
        return NULL;
    lp_secrets_add_from_url(options->run_options->secrets, options->upstream);
    lp_client_set_headers(endpoint->driver, options->headers);
    if (!options->address)
        return g_steal_pointer(&endpoint);
    endpoint->server =
        lp_server_start(options->address, options->port,
                        (lp_server_handlers){endpoint, answer_request, open_socket, complain}, err);
    return endpoint->server ? g_steal_pointer(&endpoint) : NULL;
}

int lp_endpoint_port(const lp_endpoint *endpoint)
{
    return lp_server_port(endpoint->server);
}

void lp_endpoint_cancel(lp_endpoint *endpoint)
{
    if (endpoint->driver)
        lp_client_cancel(endpoint->driver);
}

void lp_endpoint_free(lp_endpoint *endpoint)
{
    if (!endpoint)
        return;
    lp_endpoint_cancel(endpoint);
    lp_server_free(endpoint->server);
    end_idle_sessions(endpoint, 0);
    g_hash_table_unref(endpoint->sessions);
    g_hash_table_unref(endpoint->socket_urls);
    lp_client_free(endpoint->driver);
    g_free(endpoint->last_complaint);
    g_free(endpoint);
}
