#include "links/crawl/http.h"

#include "base/limits.h"
#include "base/text.h"
#include "net/curl_handle.h"
#include "os/sockets.h"
#include "text/url.h"

#include <netdb.h>

typedef struct {
    CURL *connection;
    const lp_link_request *request;
    lp_link_answer answer;
    size_t unwanted_bytes;
    bool started, refused, too_large, cut_short;
} transfer;

/* Reading a short body that is not needed keeps the connection usable. */
enum { DRAINED_BYTES = 64 << 10 };

static bool admit(transfer *state, lp_zone zone)
{
    state->answer.zone = zone;
    state->refused = !(state->request->reach & zone);
    return !state->refused;
}

/* This sees the address that is really used, whatever the name resolved to a moment ago. */
static curl_socket_t open_socket(void *data, curlsocktype purpose G_GNUC_UNUSED,
                                 struct curl_sockaddr *address)
{
    return admit(data, lp_zone_of_socket(&address->addr))
               ? lp_socket_open(address->family, address->socktype, address->protocol)
               : CURL_SOCKET_BAD;
}

/* A connection that is used again opens no socket. */
static int check_connection(void *data, char *remote_ip, char *local_ip G_GNUC_UNUSED,
                            int remote_port G_GNUC_UNUSED, int local_port G_GNUC_UNUSED)
{
    return admit(data, lp_zone_of_host(remote_ip)) ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
}

/* A proxy hides the address that it uses, so ask what the name means here. */
static bool admit_name(transfer *state, const char *host)
{
    struct addrinfo *found = NULL;
    state->answer.zone = LP_ZONE_PUBLIC;
    if (getaddrinfo(host, NULL, NULL, &found) != 0)
        return true;
    for (const struct addrinfo *each = found; each && !state->refused; each = each->ai_next)
        admit(state, lp_zone_of_socket(each->ai_addr));
    freeaddrinfo(found);
    return !state->refused;
}

static void read_head(transfer *state)
{
    lp_link_answer *answer = &state->answer;
    const char *type = NULL;
    state->started = true;
    curl_easy_getinfo(state->connection, CURLINFO_RESPONSE_CODE, &answer->status);
    curl_easy_getinfo(state->connection, CURLINFO_CONTENT_TYPE, &type);
    answer->media_type = g_ascii_strdown(type ? type : "", -1);
    const char *charset = strstr(answer->media_type, "charset=");
    if (charset) {
        charset += strlen("charset=");
        charset += strspn(charset, "\"'");
        answer->charset = g_strndup(charset, strcspn(charset, "\"'; "));
    }
    answer->media_type[strcspn(answer->media_type, "; ")] = '\0';
    bool page = !*answer->media_type ||
                lp_text_has_word("text/html application/xhtml+xml", answer->media_type);
    /* A challenge to bots may come with status 503. */
    if (answer->status / 100 == 2 ? page || state->request->any_body
                                  : page && answer->status == 503)
        answer->body = g_string_new(NULL);
}

/* The bytes come decompressed, so one limit stops both an endless body and a bomb. */
static size_t receive(char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *data)
{
    transfer *state = data;
    if (!state->started)
        read_head(state);
    GString *body = state->answer.body;
    if (!body) {
        state->cut_short = (state->unwanted_bytes += count) > DRAINED_BYTES;
        return state->cut_short ? 0 : count;
    }
    state->too_large = body->len + count >= LP_MAX_DOWNLOAD_BYTES;
    if (state->too_large)
        return 0;
    g_string_append_len(body, bytes, (gssize)count);
    return count;
}

static CURLcode perform(transfer *state, const lp_link_options *options, const lp_policy *policy)
{
    CURL *curl = state->connection;
    const char *url = state->request->url, *proxy = lp_policy_proxy(policy, url);
    g_autofree char *host = lp_url_host(url);
    lp_zone literal = lp_zone_of_host(host);
    if (literal ? !admit(state, literal) : *proxy && !admit_name(state, host))
        return CURLE_COULDNT_CONNECT;

    struct curl_slist *headers = NULL;
    g_autoptr(GPtrArray) lines = lp_policy_headers(policy, url);
    bool has_accept = false;
    for (unsigned i = 0; i < lines->len; i++) {
        headers = curl_slist_append(headers, lines->pdata[i]);
        has_accept |= g_ascii_strncasecmp(lines->pdata[i], "Accept:", strlen("Accept:")) == 0;
    }
    /* Some servers have a page only for a client that asks for one. */
    if (!has_accept)
        headers = curl_slist_append(headers, "Accept: text/html,application/xhtml+xml,*/*;q=0.8");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT,
                     options->user_agent ? options->user_agent : "limpet/" LP_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(options->timeout_s * 1000));
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, options->insecure ? 0L : 1L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, options->insecure ? 0L : 2L);
    curl_easy_setopt(curl, CURLOPT_PROXY, proxy);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "");
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, state);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, *proxy ? NULL : open_socket);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, state);
    curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, *proxy ? NULL : check_connection);
    curl_easy_setopt(curl, CURLOPT_PREREQDATA, state);
    curl_easy_setopt(curl, CURLOPT_COOKIEFILE, "");
    curl_easy_setopt(curl, CURLOPT_COOKIELIST, "ALL");
    for (const struct curl_slist *cookie = state->request->cookies; cookie; cookie = cookie->next)
        curl_easy_setopt(curl, CURLOPT_COOKIELIST, cookie->data);
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    bool is_unreadable = code == CURLE_BAD_CONTENT_ENCODING;
    if ((code == CURLE_OK || is_unreadable) && !state->started)
        read_head(state);
    if (is_unreadable && state->answer.body)
        g_string_free(g_steal_pointer(&state->answer.body), true);
    return state->cut_short || is_unreadable ? CURLE_OK : code;
}

static void explain_failure(transfer *state, CURLcode code, double timeout_s)
{
    lp_link_answer *answer = &state->answer;
    answer->status = 0;
    answer->verdict = LP_LINK_BROKEN;
    if (state->refused) {
        answer->verdict = LP_LINK_EXCLUDED;
        answer->reason = g_strdup_printf("leads to %s", lp_zone_name(answer->zone));
    } else if (state->too_large) {
        answer->verdict = LP_LINK_UNVERIFIED;
        answer->reason = g_strdup_printf("the body is larger than the limit of %zu MiB",
                                         LP_MAX_DOWNLOAD_BYTES / LP_MIB);
    } else if (code == CURLE_OPERATION_TIMEDOUT) {
        answer->transient = answer->timed_out = true;
        answer->reason = g_strdup_printf("timed out at the limit of %g s", timeout_s);
    } else {
        answer->transient = code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR ||
                            code == CURLE_GOT_NOTHING || code == CURLE_PARTIAL_FILE ||
                            code == CURLE_HTTP2_STREAM || code == CURLE_SSL_CONNECT_ERROR;
        answer->reason = g_strdup(lp_curl_explain(code));
    }
}

static void explain_status(lp_link_answer *answer)
{
    long status = answer->status;
    const char *wall = status == 401 || status == 407   ? "needs a login"
                       : status == 403 || status == 999 ? "the server turns this client away"
                       : status == 429                  ? "rate limited"
                                                        : NULL;
    answer->verdict = wall ? LP_LINK_UNVERIFIED : LP_LINK_BROKEN;
    answer->transient =
        status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
    answer->reason = g_strdup_printf("HTTP %ld%s%s", status, wall ? ": " : "", wall ? wall : "");
}

lp_link_answer lp_http_get(CURL *connection, const lp_link_options *options,
                           const lp_policy *policy, lp_link_request *request)
{
    transfer state = {.connection = connection, .request = request};
    lp_link_answer *answer = &state.answer;
    CURLcode code = perform(&state, options, policy);
    if (code != CURLE_OK) {
        explain_failure(&state, code, options->timeout_s);
        return *answer;
    }
    struct curl_header *location;
    if (answer->status / 100 == 3 &&
        curl_easy_header(connection, "Location", 0, CURLH_HEADER, -1, &location) == CURLHE_OK) {
        answer->location = g_strdup(location->value);
        curl_slist_free_all(request->cookies);
        curl_easy_getinfo(connection, CURLINFO_COOKIELIST, &request->cookies);
    } else if (!lp_policy_accepts(policy, answer->status)) {
        curl_off_t wait_s = 0;
        curl_easy_getinfo(connection, CURLINFO_RETRY_AFTER, &wait_s);
        answer->retry_after_s = (double)MAX(wait_s, 0);
        explain_status(answer);
    }
    return *answer;
}

void lp_link_answer_clear(lp_link_answer *answer)
{
    g_free(answer->reason);
    g_free(answer->location);
    g_free(answer->media_type);
    g_free(answer->charset);
    if (answer->body)
        g_string_free(answer->body, true);
    *answer = (lp_link_answer){0};
}
