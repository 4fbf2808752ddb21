#include "net/client.h"

#include "base/limits.h"
#include "base/text.h"
#include "net/curl_handle.h"

#include <arpa/inet.h>
#include <stdatomic.h>

struct lp_client {
    char *base, *name, *host, **headers;
    atomic_bool cancelled;
    GAsyncQueue *idle; /* CURL handles, each with its connection */
};

lp_response *lp_response_new(long status, const char *content_type, const char *body)
{
    lp_response *response = g_new(lp_response, 1);
    *response = (lp_response){status, g_ptr_array_new_with_free_func(g_free), g_string_new(body)};
    if (content_type)
        lp_response_add_header(response, "Content-Type", content_type);
    return response;
}

void lp_response_add_header(lp_response *response, const char *name, const char *value)
{
    g_ptr_array_add(response->headers, g_strdup(name));
    g_ptr_array_add(response->headers, g_strdup(value));
}

void lp_response_free(lp_response *response)
{
    if (!response)
        return;
    g_ptr_array_unref(response->headers);
    g_string_free(response->body, true);
    g_free(response);
}

const char *lp_request_header(const lp_request *request, const char *name)
{
    size_t length = strlen(name);
    for (const char *const *line = request->headers; line && *line; line++)
        if (g_ascii_strncasecmp(*line, name, length) == 0 && (*line)[length] == ':')
            return *line + length + 1 + strspn(*line + length + 1, " ");
    return NULL;
}

bool lp_header_is_of_hop(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return lp_text_has_word("host origin connection keep-alive content-length transfer-encoding te "
                            "expect upgrade accept-encoding http2-settings proxy-authorization",
                            lower);
}

bool lp_host_is_loopback(const char *host)
{
    struct in_addr address;
    return host &&
           (lp_text_has_word("localhost ::1 [::1]", host) ||
            (inet_pton(AF_INET, host, &address) == 1 && ntohl(address.s_addr) >> 24 == 127));
}

lp_client *lp_client_new(const char *base, lp_error *err)
{
    g_autoptr(GUri) uri = g_uri_parse(base, G_URI_FLAGS_ENCODED, NULL);
    if (!uri || !lp_text_has_word("http https", g_uri_get_scheme(uri)) || !g_uri_get_host(uri)) {
        /* The text is not repeated, since it may hold a password. */
        lp_fail(err, LP_E_INPUT, "the upstream must be a URL such as http://localhost:4444");
        return NULL;
    }
    lp_client *client = g_new0(lp_client, 1);
    client->base = g_strdup(base);
    for (size_t end = strlen(base); client->base[end - 1] == '/';)
        client->base[--end] = '\0';
    client->name = g_uri_to_string_partial(uri, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY);
    client->host = g_strdup(g_uri_get_host(uri));
    client->idle = g_async_queue_new_full(curl_easy_cleanup);
    return client;
}

void lp_client_free(lp_client *client)
{
    if (!client)
        return;
    g_async_queue_unref(client->idle);
    g_free(client->base);
    g_free(client->name);
    g_free(client->host);
    g_strfreev(client->headers);
    g_free(client);
}

void lp_client_set_headers(lp_client *client, const char *const *headers)
{
    client->headers = g_strdupv((char **)headers);
}

const char *lp_client_name(const lp_client *client)
{
    return client->name;
}

const char *lp_client_base(const lp_client *client)
{
    return client->base;
}

static bool is_secure(GUri *uri)
{
    return lp_text_has_word("https wss", g_uri_get_scheme(uri));
}

static int port_of(GUri *uri)
{
    return g_uri_get_port(uri) > 0 ? g_uri_get_port(uri) : is_secure(uri) ? 443 : 80;
}

char *lp_client_lend_login(const lp_client *client, const char *url)
{
    g_autoptr(GUri) own = g_uri_parse(client->base, G_URI_FLAGS_ENCODED, NULL);
    g_autoptr(GUri) other = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    if (!other || g_uri_get_userinfo(other) || is_secure(other) != is_secure(own) ||
        !lp_text_equal(g_uri_get_host(other), client->host) || port_of(other) != port_of(own))
        return g_strdup(url);
    return g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(other), g_uri_get_userinfo(own),
                      client->host, g_uri_get_port(other), g_uri_get_path(other),
                      g_uri_get_query(other), NULL);
}

void lp_client_cancel(lp_client *client)
{
    client->cancelled = true;
}

static size_t take_bytes(char *bytes, size_t size, size_t count, void *data)
{
    GString *body = data;
    if (body->len + size * count > LP_MAX_MESSAGE_BYTES)
        return 0;
    g_string_append_len(body, bytes, (gssize)(size * count));
    return size * count;
}

static int check_cancelled(void *client, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d)
{
    (void)a, (void)b, (void)c, (void)d;
    return ((lp_client *)client)->cancelled;
}

CURL *lp_client_new_handle(const char *host)
{
    CURL *curl = lp_curl_new();
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)LP_MAX_CONNECT_SECONDS);
    if (lp_host_is_loopback(host))
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    return curl;
}

static CURL *take_handle(lp_client *client)
{
    CURL *curl = g_async_queue_try_pop(client->idle);
    if (curl)
        return curl;
    curl = lp_client_new_handle(client->host);
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, check_cancelled);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, client);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    return curl;
}

static struct curl_slist *list_headers(const lp_request *request)
{
    struct curl_slist *headers = curl_slist_append(NULL, "Expect:");
    if (request->length && !lp_request_header(request, "Content-Type"))
        headers = curl_slist_append(headers, "Content-Type: application/json; charset=utf-8");
    for (const char *const *line = request->headers; line && *line; line++)
        headers = curl_slist_append(headers, *line);
    return headers;
}

lp_response *lp_client_send(lp_client *client, const lp_request *request, lp_error *err)
{
    g_assert(*request->path == '/');
    CURL *curl = take_handle(client);
    g_autoptr(lp_response) response = lp_response_new(0, NULL, "");
    g_autofree char *url = g_strconcat(client->base, request->path, NULL);
    lp_request whole = *request;
    if (!whole.headers)
        whole.headers = (const char *const *)client->headers;
    struct curl_slist *headers = list_headers(&whole);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, response->body);
    curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)lp_text_equal(request->method, "HEAD"));
    if (request->length || lp_text_equal(request->method, "POST")) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->length);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->length ? request->body : "");
    }
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    CURLcode code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response->status);
    for (struct curl_header *each = NULL;
         (each = curl_easy_nextheader(curl, CURLH_HEADER, -1, each));)
        if (!lp_header_is_of_hop(each->name))
            lp_response_add_header(response, each->name, each->value);
    curl_slist_free_all(headers);
    g_async_queue_push_front(client->idle, curl);
    if (code == CURLE_OK)
        return g_steal_pointer(&response);
    if (code == CURLE_WRITE_ERROR)
        lp_fail(err, LP_E_LIMIT, "%s sent more than the limit of %zu MiB", client->name,
                LP_MAX_MESSAGE_BYTES / LP_MIB);
    else
        lp_fail(err, LP_E_IO, "no answer from %s: %s", client->name, lp_curl_explain(code));
    return NULL;
}
