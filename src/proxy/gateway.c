#include "proxy/gateway.h"

#include "base/lock.h"
#include "base/text.h"
#include "net/json_response.h"

/* "Misdirected Request": the adapter sends it to the suite's own address. */
enum { DECLINED = 421 };

struct lp_gateway {
    lp_endpoint_options options;
    char *mount;
    GMutex lock;
    GHashTable *bypasses; /* port -> upstream */
    GHashTable *lines;    /* every line that is open */
    GHashTable *sessions; /* an origin and a session's path -> its line, with a reference */
    bool is_cancelled;
    int begun;
};

/* The endpoint of one session. */
typedef struct {
    lp_gateway *gateway;
    lp_endpoint *endpoint;
    char *upstream, *mount;
    int references; /* under the gateway's lock */
} line;

/* MOUNT/PID/ORIGIN/PATH, where the origin is percent-encoded. */
typedef struct {
    pid_t owner;
    char *origin, *mount, *key;
    lp_request request; /* with PATH alone, and without the adapter's header */
    GPtrArray *headers;
    int thread;
} detour;

static void detour_clear(detour *d)
{
    g_free(d->origin);
    g_free(d->mount);
    g_free(d->key);
    g_ptr_array_unref(d->headers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(detour, detour_clear)

/* Its `origin` is NULL if the path is malformed. */
static detour read_detour(const lp_gateway *gateway, const lp_request *request)
{
    detour d = {.request = *request, .headers = g_ptr_array_new_null_terminated(8, NULL, true)};
    char *origin;
    d.owner = (pid_t)strtol(request->path + strlen(gateway->mount), &origin, 10);
    const char *path = *origin == '/' ? strchr(++origin, '/') : NULL;
    if (!path)
        return d;
    d.origin = g_uri_unescape_segment(origin, path, NULL);
    GString *mount = g_string_new_len(request->path, path - request->path);
    /* WebdriverIO rewrites that word anywhere in a WebSocket's address. */
    g_string_replace(mount, "localhost", "%6Cocalhost", 0);
    d.mount = g_string_free(mount, false);
    g_autofree char *session = lp_session_path_of(path);
    d.key = d.origin && session ? g_strconcat(d.origin, session, NULL) : NULL;
    const char *thread = lp_request_header(request, "Limpet-Thread");
    d.thread = thread ? (int)strtol(thread, NULL, 10) : 0;
    for (const char *const *header = request->headers; header && *header; header++)
        if (g_ascii_strncasecmp(*header, "Limpet-", strlen("Limpet-")) != 0)
            g_ptr_array_add(d.headers, (char *)*header);
    d.request.path = path;
    d.request.headers = (const char *const *)d.headers->pdata;
    return d;
}

static void release(line *l)
{
    g_mutex_lock(&l->gateway->lock);
    bool is_last = !--l->references;
    if (is_last)
        g_hash_table_remove(l->gateway->lines, l);
    g_mutex_unlock(&l->gateway->lock);
    if (!is_last)
        return;
    lp_endpoint_free(l->endpoint);
    g_free(l->upstream);
    g_free(l->mount);
    g_free(l);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(line, release)

static line *find_line(lp_gateway *gateway, const char *key)
{
    LP_HOLD(&gateway->lock);
    line *l = key ? g_hash_table_lookup(gateway->sessions, key) : NULL;
    if (l)
        l->references++;
    return l;
}

static line *open_line(lp_gateway *gateway, const detour *d)
{
    g_autofree char *host = NULL;
    int port = 0;
    g_uri_split_network(d->origin, G_URI_FLAGS_NONE, NULL, &host, &port, NULL);
    LP_HOLD(&gateway->lock);
    const char *behind = lp_host_is_loopback(host)
                             ? g_hash_table_lookup(gateway->bypasses, GINT_TO_POINTER(port))
                             : NULL;
    line l = {gateway, NULL, g_strdup(behind ? behind : d->origin), g_strdup(d->mount), 1};
    lp_endpoint_options options = gateway->options;
    options.upstream = l.upstream;
    options.address = NULL;
    options.mount = l.mount;
    options.headers = d->request.headers;
    options.owner = d->owner;
    l.endpoint = gateway->is_cancelled ? NULL : lp_endpoint_start(&options, NULL);
    line *opened = g_memdup2(&l, sizeof l);
    if (l.endpoint)
        g_hash_table_add(gateway->lines, opened);
    return opened;
}

/* NULL if the suite may do better by itself, as with a proxy or a certificate of its own. */
static lp_response *begin_session(lp_gateway *gateway, const detour *d)
{
    g_autoptr(line) l = open_line(gateway, d);
    if (!l->endpoint)
        return NULL;
    lp_error err;
    lp_response *response = lp_endpoint_send(l->endpoint, &d->request, d->thread, &err);
    if (!response) {
        err.message[strcspn(err.message, ";")] = '\0'; /* what follows is about --upstream */
        g_autofree char *message =
            g_strconcat(err.message, "; the suite goes there without limpet", NULL);
        lp_run_warn(gateway->options.run, message);
        return NULL;
    }
    g_autoptr(json_object) answer = lp_json_parse(response->body->str, response->body->len, NULL);
    const char *id = lp_json_string(lp_json_member(answer, "value"), "sessionId");
    g_autofree char *key = id ? g_strconcat(d->origin, d->request.path, "/", id, NULL) : NULL;
    LP_HOLD(&gateway->lock);
    if (key && !g_hash_table_contains(gateway->sessions, key)) {
        g_hash_table_insert(gateway->sessions, g_steal_pointer(&key), l);
        l->references++;
        gateway->begun++;
    }
    return response;
}

static lp_response *send_in_session(lp_gateway *gateway, line *l, const detour *d)
{
    lp_error err;
    lp_response *response = lp_endpoint_send(l->endpoint, &d->request, d->thread, &err);
    if (lp_text_equal(d->request.method, "DELETE") &&
        lp_text_equal(d->key + strlen(d->origin), d->request.path)) {
        LP_HOLD(&gateway->lock);
        l->references -= g_hash_table_remove(gateway->sessions, d->key);
    }
    return response ? response : lp_json_failure(500, "unknown error", err.message);
}

lp_response *lp_gateway_answer(lp_gateway *gateway, const lp_request *request)
{
    g_auto(detour) d = read_detour(gateway, request);
    g_autoptr(line) l = find_line(gateway, d.key);
    if (l)
        return send_in_session(gateway, l, &d);
    bool begins = d.origin && lp_text_equal(request->method, "POST") &&
                  g_str_has_suffix(request->path, "/session");
    lp_response *response = begins ? begin_session(gateway, &d) : NULL;
    return response ? response : lp_response_new(DECLINED, NULL, "");
}

lp_relay *lp_gateway_open_socket(lp_gateway *gateway, const lp_request *request, lp_error *err)
{
    g_auto(detour) d = read_detour(gateway, request);
    g_autoptr(line) l = find_line(gateway, d.key);
    if (!l)
        lp_fail(err, LP_E_INPUT, "no such session");
    return l ? lp_endpoint_open_socket(l->endpoint, &d.request, err) : NULL;
}

void lp_gateway_bypass(lp_gateway *gateway, int port, const char *upstream)
{
    LP_HOLD(&gateway->lock);
    if (upstream)
        g_hash_table_insert(gateway->bypasses, GINT_TO_POINTER(port), g_strdup(upstream));
    else
        g_hash_table_remove(gateway->bypasses, GINT_TO_POINTER(port));
}

int lp_gateway_count_sessions(lp_gateway *gateway)
{
    LP_HOLD(&gateway->lock);
    return gateway->begun;
}

lp_gateway *lp_gateway_new(const lp_endpoint_options *options, const char *mount)
{
    lp_gateway *gateway = g_new0(lp_gateway, 1);
    gateway->options = *options;
    gateway->mount = g_strdup(mount);
    gateway->bypasses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    gateway->lines = g_hash_table_new(NULL, NULL);
    gateway->sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return gateway;
}

void lp_gateway_cancel(lp_gateway *gateway)
{
    LP_HOLD(&gateway->lock);
    gateway->is_cancelled = true;
    g_autoptr(GList) lines = g_hash_table_get_keys(gateway->lines);
    for (GList *item = lines; item; item = item->next)
        lp_endpoint_cancel(((line *)item->data)->endpoint);
}

void lp_gateway_free(lp_gateway *gateway)
{
    g_list_free_full(g_hash_table_get_values(gateway->sessions), (GDestroyNotify)release);
    g_hash_table_unref(gateway->sessions);
    g_hash_table_unref(gateway->lines);
    g_hash_table_unref(gateway->bypasses);
    g_free(gateway->mount);
    g_free(gateway);
}
