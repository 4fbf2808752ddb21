#include "net/server.h"
#include "support/support.h"

static lp_response *answer_slowly(void *begun, const lp_request *request G_GNUC_UNUSED)
{
    g_async_queue_push(begun, begun);
    g_usleep(50000);
    return lp_response_new(200, "text/plain", "bye");
}

static void *ask(void *client)
{
    return lp_client_send(client, &(lp_request){.method = "GET", .path = "/shutdown"}, NULL);
}

/* A driver that is told to shut down ends its endpoint, and the client still awaits the answer. */
static void an_answer_under_way_outlives_the_server(void **state G_GNUC_UNUSED)
{
    g_autoptr(GAsyncQueue) begun = g_async_queue_new();
    lp_server *server = lp_server_start(
        "127.0.0.1", 0, (lp_server_handlers){.data = begun, .answer = answer_slowly}, NULL);
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d", lp_server_port(server));
    g_autoptr(lp_client) client = lp_client_new(url, NULL);
    GThread *asking = g_thread_new("client", ask, client);
    g_async_queue_pop(begun);
    lp_server_free(server);
    g_autoptr(lp_response) response = g_thread_join(asking);
    assert_string_equal(response ? response->body->str : "no answer", "bye");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_answer_under_way_outlives_the_server)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
