/* What the proxy reads from clients and browsers: WebSocket frames, commands, captures, and the
 * text in which it masks secrets. Up to the first newline is a route, a secret or a pattern. */
#include "capture/capture.h"
#include "fuzz/fuzz.h"
#include "heal/ignore.h"
#include "proxy/command.h"
#include "recall/secrets.h"

/* The frame reader is private, and its public way in needs a server. */
#include "net/relay.c" // NOLINT(bugprone-suspicious-include)

static bool take_none(void *data G_GNUC_UNUSED, lp_direction direction G_GNUC_UNUSED,
                      const char *text)
{
    return strlen(text) == SIZE_MAX;
}

/* What the relay passes on when the bytes come `step` at a time. */
static GString *relayed(const char *bytes, size_t length, size_t step)
{
    int pair[2];
    g_assert_true(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) == 0);
    lp_relay *relay = g_new0(lp_relay, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(relay->streams); i++)
        relay->streams[i] = (stream){g_string_new(""), g_string_new(""), g_string_new("")};
    relay->sockets[LP_TO_CLIENT] = pair[0];
    relay->filter.take = take_none;
    GString *passed = g_string_new("");
    bool is_open = true;
    for (size_t at = 0; is_open && at < length; at += step) {
        g_string_append_len(relay->streams[LP_TO_CLIENT].unread, bytes + at,
                            (gssize)MIN(step, length - at));
        is_open = pass_frames(relay, LP_TO_CLIENT);
        char got[512];
        for (ssize_t count; (count = read(pair[1], got, sizeof got)) > 0;)
            g_string_append_len(passed, got, count);
    }
    lp_relay_free(relay);
    close(pair[0]);
    close(pair[1]);
    return passed;
}

static void mask(const char *secret, const char *text)
{
    g_autoptr(lp_secrets) secrets = lp_secrets_new();
    lp_secrets_add(secrets, secret);
    lp_secrets_add_from_url(secrets, secret);
    g_free(lp_secrets_mask(secrets, text));
    g_free(lp_secrets_mask_locator(secrets, "xpath", text));
    g_free(lp_secrets_mask_locator(secrets, "css selector", text));
    g_free(lp_secrets_mask_snapshot(secrets, text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) in_bits = relayed((const char *)data, size, 7);
    g_autoptr(GString) in_blocks = relayed((const char *)data, size, 100);
    g_assert(g_string_equal(in_bits, in_blocks) && in_bits->len <= size);

    g_autofree char *head = g_strdup_printf("%.*s", (int)size, (const char *)data);
    char *rest = strchr(head, '\n');
    if (!rest)
        return 0;
    lp_capture_free(lp_capture_read(head, NULL));
    *rest++ = '\0';
    lp_find_context *find_context = lp_find_context_new();
    lp_request request = {.method = "POST", .body = rest, .length = strlen(rest)};
    g_autoptr(lp_driver_command) command = lp_driver_command_read(&request, head, find_context);
    g_assert(command->kind != LP_FIND || (command->find.strategy && command->find.value));
    lp_find_context_free(find_context);
    mask(head, rest);
    lp_is_ignored((const char *[]){head, NULL}, rest);
    return 0;
}
