/* Each lane is a socket to a supervisor process, which keeps one worker alive. The supervisor has
 * one thread, so it can safely fork again when a page kills the worker. A worker reads a whole
 * request before it parses and writes only afterwards, so its death never tears a message. */
#include "base/limits.h"
#include "os/process.h"
#include "os/sockets.h"
#include "page/html_tree.h"
#include "page/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int socket;
    pid_t supervisor;
} lane;

struct lp_html_parser {
    GAsyncQueue *idle_lanes;
};

typedef struct {
    size_t length;
    char charset[64];
} request_header;

typedef struct {
    size_t length;
    lp_error error;
} reply_header;

/* Processor time, so that a busy machine refuses no page that an idle one reads. */
static void set_deadline(long ms)
{
    struct itimerval timer = {.it_value = {ms / 1000, ms % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, NULL);
}

static bool serve_request(int socket)
{
    request_header request;
    if (!lp_socket_receive_all(socket, &request, sizeof request))
        return false;
    g_autofree char *bytes = g_malloc0(request.length + 1);
    if (!lp_socket_receive_all(socket, bytes, request.length))
        return false;

    reply_header reply = {0};
    set_deadline(LP_MAX_PARSE_MS);
    g_autoptr(lp_page) page = lp_html_tree(bytes, request.length,
                                           *request.charset ? request.charset : NULL, &reply.error);
    g_autoptr(GString) snapshot = page ? lp_snapshot_write(page) : g_string_new(NULL);
    set_deadline(0);
    reply.length = snapshot->len;
    return lp_socket_send_all(socket, &reply, sizeof reply) &&
           lp_socket_send_all(socket, snapshot->str, reply.length);
}

/* Keeps only the socket: a pipe held open here would keep the caller's reader waiting. */
static int isolate(int socket)
{
    int kept = STDERR_FILENO + 1;
    dup2(socket, kept);
    int null = open("/dev/null", O_RDWR);
    for (int stream = 0; stream < kept; stream++)
        dup2(null, stream);
    lp_process_close_files_above(kept);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int fatal[] = {SIGPROF, SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTERM, SIGCHLD};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        signal(fatal[i], SIG_DFL);
    return kept;
}

G_NORETURN static void supervise(int socket)
{
    for (;;) {
        pid_t worker = fork();
        if (worker == 0) {
            while (serve_request(socket))
                continue;
            _exit(0);
        }
        int status = 0;
        if (worker < 0 || !lp_process_wait(worker, &status) || status == 0)
            _exit(0);
        int cause = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        if (cause == SIGKILL || cause == SIGTERM) /* from outside, so maybe within a message */
            _exit(1);
        reply_header reply = {0};
        if (cause == SIGPROF)
            lp_fail(&reply.error, LP_E_LIMIT,
                    "parsing the page takes longer than the limit of %d s", LP_MAX_PARSE_MS / 1000);
        else
            lp_fail(&reply.error, LP_E_INPUT, "the HTML parser cannot read this page's markup");
        if (!lp_socket_send_all(socket, &reply, sizeof reply))
            _exit(0);
    }
}

static void close_lane(const lane *closing)
{
    shutdown(closing->socket, SHUT_RDWR);
    close(closing->socket);
    waitpid(closing->supervisor, NULL, 0);
}

static void lane_free(void *data)
{
    close_lane(data);
    g_free(data);
}

static bool open_lane(lane *opened)
{
    int sockets[2];
    if (!lp_socket_open_pair(sockets))
        return false;
    *opened = (lane){sockets[0], fork()};
    if (opened->supervisor == 0)
        supervise(isolate(sockets[1]));
    close(sockets[1]);
    if (opened->supervisor < 0)
        close(sockets[0]);
    return opened->supervisor > 0;
}

static bool add_lane(lp_html_parser *parser)
{
    lane added;
    if (!open_lane(&added))
        return false;
    g_async_queue_push(parser->idle_lanes, g_memdup2(&added, sizeof added));
    return true;
}

/* Other threads may be running by now, but the child needs none of their locks save malloc's. */
static bool reopen(lane *dead)
{
    lane fresh;
    if (!open_lane(&fresh))
        return false;
    close_lane(dead);
    *dead = fresh;
    return true;
}

lp_html_parser *lp_html_parser_new(unsigned workers, lp_error *err)
{
    g_autoptr(lp_html_parser) parser = g_new0(lp_html_parser, 1);
    parser->idle_lanes = g_async_queue_new_full(lane_free);
    for (unsigned i = 0; i < MAX(workers, 1); i++) {
        if (!add_lane(parser)) {
            lp_fail(err, LP_E_IO, "cannot start the HTML parser: %s", g_strerror(errno));
            return NULL;
        }
    }
    return g_steal_pointer(&parser);
}

void lp_html_parser_free(lp_html_parser *parser)
{
    if (!parser)
        return;
    g_async_queue_unref(parser->idle_lanes);
    g_free(parser);
}

static char *exchange(int socket, const request_header *request, const char *bytes,
                      reply_header *reply)
{
    if (!lp_socket_send_all(socket, request, sizeof *request) ||
        !lp_socket_send_all(socket, bytes, request->length) ||
        !lp_socket_receive_all(socket, reply, sizeof *reply))
        return NULL;
    g_autofree char *snapshot = g_malloc(reply->length + 1);
    return lp_socket_receive_all(socket, snapshot, reply->length) ? g_steal_pointer(&snapshot)
                                                                  : NULL;
}

lp_page *lp_html_parse(lp_html_parser *parser, const char *bytes, size_t length,
                       const char *charset, lp_error *err)
{
    if (length > LP_MAX_PAGE_BYTES) {
        lp_fail(err, LP_E_LIMIT, "the page is larger than the limit of %zu MiB",
                LP_MAX_PAGE_BYTES / LP_MIB);
        return NULL;
    }
    request_header request = {.length = length};
    g_strlcpy(request.charset, charset ? charset : "", sizeof request.charset);
    reply_header reply = {0};
    lane *taken = g_async_queue_pop(parser->idle_lanes);
    g_autofree char *snapshot = exchange(taken->socket, &request, bytes, &reply);
    /* Its process was killed from outside, as when memory runs out. */
    if (!snapshot && reopen(taken))
        snapshot = exchange(taken->socket, &request, bytes, &reply);
    if (!snapshot)
        reopen(taken);
    g_async_queue_push(parser->idle_lanes, taken);

    if (!snapshot)
        lp_fail(err, LP_E_IO, "the HTML parser's process has stopped");
    else if (reply.error.code != LP_OK)
        lp_fail(err, reply.error.code, "%s", reply.error.message);
    else
        return lp_snapshot_read(snapshot, reply.length, err);
    return NULL;
}
