#include "net/relay.h"

#include "base/limits.h"
#include "base/lock.h"
#include "base/text.h"
#include "os/sockets.h"

#include <curl/curl.h>
#include <errno.h>
#include <poll.h>

enum { FINAL = 0x80, MASKED = 0x80, CONTROL = 0x08, OPCODE = 0x0f, TEXT = 1, MAX_HEAD = 65536 };

typedef struct {
    GString *unread;
    GString *frames, *payload; /* of the message under way */
} stream;

struct lp_relay {
    GMutex lock; /* over writing, and over `server` */
    CURL *server;
    int sockets[2];    /* by the direction that leads to each */
    stream streams[2]; /* by the direction in which they travel */
    GStrv answer;
    lp_relay_filter filter;
};

static bool await(int socket, short event)
{
    return poll(&(struct pollfd){socket, event, 0}, 1, LP_MAX_CONNECT_SECONDS * 1000) > 0;
}

static bool write_all(lp_relay *relay, lp_direction direction, const char *bytes, size_t length)
{
    LP_HOLD(&relay->lock);
    for (size_t sent = 0; length; bytes += sent, length -= sent) {
        bool failed, is_full;
        if (direction == LP_TO_SERVER) {
            CURLcode code = curl_easy_send(relay->server, bytes, length, &sent);
            failed = code != CURLE_OK;
            is_full = code == CURLE_AGAIN;
        } else {
            ssize_t count = lp_socket_send(relay->sockets[direction], bytes, length);
            sent = (size_t)MAX(count, 0);
            failed = count < 0;
            is_full = failed && errno == EAGAIN;
        }
        if (failed && !(is_full && await(relay->sockets[direction], POLLOUT)))
            return false;
    }
    return true;
}

/* Reads all that has come, since TLS may hold bytes that poll() cannot see. */
static bool read_server(lp_relay *relay)
{
    LP_HOLD(&relay->lock);
    for (;;) {
        char bytes[16384];
        size_t count = 0;
        CURLcode code = curl_easy_recv(relay->server, bytes, sizeof bytes, &count);
        if (code != CURLE_OK || !count)
            return code == CURLE_AGAIN;
        g_string_append_len(relay->streams[LP_TO_CLIENT].unread, bytes, (gssize)count);
    }
}

static bool read_client(lp_relay *relay)
{
    char bytes[16384];
    ssize_t count = recv(relay->sockets[LP_TO_CLIENT], bytes, sizeof bytes, MSG_DONTWAIT);
    g_string_append_len(relay->streams[LP_TO_SERVER].unread, bytes, MAX(count, 0));
    return count > 0 || (count < 0 && errno == EAGAIN);
}

static GString *write_handshake(GUri *uri, const lp_request *handshake)
{
    GString *head = g_string_new("");
    const char *query = g_uri_get_query(uri), *host = g_uri_get_host(uri);
    g_string_printf(head,
                    strchr(host, ':') ? "GET %s%s%s HTTP/1.1\r\nHost: [%s]"
                                      : "GET %s%s%s HTTP/1.1\r\nHost: %s",
                    g_uri_get_path(uri), query ? "?" : "", query ? query : "", host);
    if (g_uri_get_port(uri) > 0)
        g_string_append_printf(head, ":%d", g_uri_get_port(uri));
    g_string_append(head, "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n");
    /* Extensions are left out: a compressed message could not be filtered. */
    static const char *const passed[] = {"Sec-WebSocket-Key", "Sec-WebSocket-Version",
                                         "Sec-WebSocket-Protocol", "Authorization"};
    for (size_t i = 0; i < G_N_ELEMENTS(passed); i++)
        if (lp_request_header(handshake, passed[i]))
            g_string_append_printf(head, "%s: %s\r\n", passed[i],
                                   lp_request_header(handshake, passed[i]));
    g_autofree char *login = g_uri_unescape_string(g_uri_get_userinfo(uri), NULL);
    if (login && !lp_request_header(handshake, "Authorization")) {
        g_autofree char *encoded = g_base64_encode((guchar *)login, strlen(login));
        g_string_append_printf(head, "Authorization: Basic %s\r\n", encoded);
    }
    return g_string_append(head, "\r\n");
}

static bool connect_server(lp_relay *relay, GUri *uri)
{
    bool secure = lp_text_has_word("wss https", g_uri_get_scheme(uri));
    g_autofree char *address =
        g_uri_join(G_URI_FLAGS_NONE, secure ? "https" : "http", NULL, g_uri_get_host(uri),
                   g_uri_get_port(uri), "/", NULL, NULL);
    relay->server = lp_client_new_handle(g_uri_get_host(uri));
    curl_easy_setopt(relay->server, CURLOPT_URL, address);
    curl_easy_setopt(relay->server, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(relay->server, CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_easy_setopt(relay->server, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    return curl_easy_perform(relay->server) == CURLE_OK &&
           curl_easy_getinfo(relay->server, CURLINFO_ACTIVESOCKET, &relay->sockets[LP_TO_SERVER]) ==
               CURLE_OK;
}

static bool shake_hands(lp_relay *relay, GUri *uri, const lp_request *handshake)
{
    g_autoptr(GString) head = write_handshake(uri, handshake);
    GString *unread = relay->streams[LP_TO_CLIENT].unread;
    bool is_open = write_all(relay, LP_TO_SERVER, head->str, head->len);
    char *end;
    while (!(end = strstr(unread->str, "\r\n\r\n"))) {
        if (!is_open || unread->len > MAX_HEAD || !await(relay->sockets[LP_TO_SERVER], POLLIN))
            return false;
        is_open = read_server(relay);
    }
    *end = '\0';
    relay->answer = g_strsplit(unread->str, "\r\n", -1);
    g_string_erase(unread, 0, end + 4 - unread->str);
    return relay->answer[0] && g_str_has_prefix(relay->answer[0], "HTTP/1.1 101");
}

lp_relay *lp_relay_open(const char *url, const lp_request *handshake, lp_error *err)
{
    lp_relay *relay = g_new0(lp_relay, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(relay->streams); i++)
        relay->streams[i] = (stream){g_string_new(""), g_string_new(""), g_string_new("")};
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    if (uri && g_uri_get_host(uri) && connect_server(relay, uri) &&
        shake_hands(relay, uri, handshake))
        return relay;
    lp_fail(err, LP_E_IO, "the driver did not accept a WebSocket");
    lp_relay_free(relay);
    return NULL;
}

static void release_filter(lp_relay *relay)
{
    if (relay->filter.release)
        relay->filter.release(relay->filter.data);
    relay->filter = (lp_relay_filter){0};
}

void lp_relay_free(lp_relay *relay)
{
    if (!relay)
        return;
    release_filter(relay);
    for (size_t i = 0; i < G_N_ELEMENTS(relay->streams); i++) {
        g_string_free(relay->streams[i].unread, true);
        g_string_free(relay->streams[i].frames, true);
        g_string_free(relay->streams[i].payload, true);
    }
    curl_easy_cleanup(relay->server);
    g_strfreev(relay->answer);
    g_free(relay);
}

void lp_relay_set_filter(lp_relay *relay, lp_relay_filter filter)
{
    relay->filter = filter;
}

const char *lp_relay_header(const lp_relay *relay, const char *name)
{
    return lp_request_header(&(lp_request){.headers = (const char *const *)relay->answer}, name);
}

bool lp_relay_send(lp_relay *relay, lp_direction direction, const char *text)
{
    size_t length = strlen(text);
    int extra = length < 126 ? 0 : length <= UINT16_MAX ? 2 : 8;
    size_t first = !extra ? length : extra == 2 ? 126 : 127;
    g_autoptr(GString) frame = g_string_new("");
    g_string_append_c(frame, (char)(FINAL | TEXT));
    g_string_append_c(frame, (char)(first | (direction == LP_TO_SERVER ? MASKED : 0)));
    while (extra--)
        g_string_append_c(frame, (char)(length >> 8 * extra));
    uint32_t mask = direction == LP_TO_SERVER ? g_random_int() : 0;
    if (direction == LP_TO_SERVER)
        g_string_append_len(frame, (char *)&mask, sizeof mask);
    for (size_t i = 0; i < length; i++)
        g_string_append_c(frame, (char)(text[i] ^ ((char *)&mask)[i % sizeof mask]));
    return write_all(relay, direction, frame->str, frame->len);
}

/* The sizes of the frame's head and payload. False until the head is all there. */
static bool measure_frame(const uint8_t *bytes, size_t available, size_t *head, uint64_t *payload)
{
    if (available < 2)
        return false;
    *payload = bytes[1] & 0x7f;
    size_t extra = *payload == 126 ? 2 : *payload == 127 ? 8 : 0;
    *head = 2 + extra + (bytes[1] & MASKED ? 4 : 0);
    if (available < *head)
        return false;
    for (size_t i = 0; i < extra; i++)
        *payload = (i ? *payload << 8 : 0) | bytes[2 + i];
    return true;
}

static bool pass_frame(lp_relay *relay, lp_direction direction, const uint8_t *frame, size_t head,
                       size_t payload)
{
    if (frame[0] & CONTROL)
        return write_all(relay, direction, (const char *)frame, head + payload);
    stream *s = &relay->streams[direction];
    g_string_append_len(s->frames, (const char *)frame, (gssize)(head + payload));
    for (size_t i = 0; relay->filter.take && i < payload; i++)
        g_string_append_c(s->payload, (char)(frame[head + i] ^
                                             (frame[1] & MASKED ? frame[head - 4 + i % 4] : 0)));
    if (!(frame[0] & FINAL))
        return true;
    bool taken = relay->filter.take && (s->frames->str[0] & OPCODE) == TEXT &&
                 relay->filter.take(relay->filter.data, direction, s->payload->str);
    bool passed = taken || write_all(relay, direction, s->frames->str, s->frames->len);
    g_string_truncate(s->frames, 0);
    g_string_truncate(s->payload, 0);
    return passed;
}

static bool pass_frames(lp_relay *relay, lp_direction direction)
{
    stream *s = &relay->streams[direction];
    size_t used = 0, head;
    for (uint64_t payload;; used += head + payload) {
        const uint8_t *frame = (uint8_t *)s->unread->str + used;
        if (!measure_frame(frame, s->unread->len - used, &head, &payload))
            break;
        if (payload > LP_MAX_MESSAGE_BYTES || s->frames->len > LP_MAX_MESSAGE_BYTES)
            return false;
        if (s->unread->len - used < head + payload)
            break;
        if (!pass_frame(relay, direction, frame, head, payload))
            return false;
    }
    g_string_erase(s->unread, 0, (gssize)used);
    return true;
}

void lp_relay_run(lp_relay *relay, int client, const char *early, size_t length, int stop)
{
    relay->sockets[LP_TO_CLIENT] = client;
    g_string_append_len(relay->streams[LP_TO_SERVER].unread, early, (gssize)length);
    struct pollfd watched[] = {
        {relay->sockets[LP_TO_SERVER], POLLIN, 0}, {client, POLLIN, 0}, {stop, POLLIN, 0}};
    for (bool is_open = true;
         pass_frames(relay, LP_TO_SERVER) && pass_frames(relay, LP_TO_CLIENT) && is_open;) {
        is_open = poll(watched, G_N_ELEMENTS(watched), -1) >= 0 && !watched[2].revents &&
                  (!watched[0].revents || read_server(relay)) &&
                  (!watched[1].revents || read_client(relay));
    }
    release_filter(relay);
}
