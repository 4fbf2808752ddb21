#include "launch/shim.h"

#include "base/text.h"
#include "launch/shim_registry.h"
#include "os/signals.h"
#include "os/sockets.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MS = 2000 };

/* The client's port, or -1. `rest` gets its other arguments. */
static int take_port(char **arguments, GStrvBuilder *rest)
{
    int port = -1;
    for (char **argument = arguments; *argument; argument++) {
        if (g_str_has_prefix(*argument, "--port="))
            port = (int)strtol(*argument + strlen("--port="), NULL, 10);
        else if (lp_text_has_word("--port -p", *argument) && argument[1])
            port = (int)strtol(*++argument, NULL, 10);
        else
            g_strv_builder_add(rest, *argument);
    }
    return port;
}

static int become_driver(const lp_shim_options *options, lp_error *err)
{
    /* Selenium Manager takes a driver that prints no version for none. */
    if (!options->driver)
        return dprintf(STDOUT_FILENO, "%s 1.0.0 (limpet)\n", options->program) < 0;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, options->driver);
    g_strv_builder_addv(builder, (const char **)options->arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    execve(options->driver, argv, options->environment);
    lp_fail(err, LP_E_IO, "cannot run %s: %s", options->driver, g_strerror(errno));
    return 1;
}

static void note_death(int status, lp_error *err)
{
    lp_fail(err, LP_E_IO, "the driver died with code %d", lp_process_exit_code(status));
}

/* `driver_status` is left alone if the driver is not among them. */
static bool reap_all(pid_t driver, int *driver_status)
{
    for (int waited = 0; waited < GRACE_MS; waited++, g_usleep(1000)) {
        pid_t reaped;
        for (int status; (reaped = waitpid(-1, &status, WNOHANG)) > 0;)
            *driver_status = reaped == driver ? status : *driver_status;
        if (reaped < 0)
            return true;
    }
    return false;
}

static void end_group(pid_t driver, lp_error *err)
{
    int status = 0;
    kill(-driver, SIGTERM);
    bool ended = reap_all(driver, &status);
    /* A client can notice that the driver has died, and leave, before the kernel tells of it. */
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGTERM)
        note_death(status, err);
    if (!ended) {
        kill(-driver, SIGKILL);
        reap_all(driver, &status);
    }
}

/* Waits until the client's process or the run has gone, or the driver ends. */
static int stand_by(pid_t driver, int lifeline, int registry, lp_error *err)
{
    struct pollfd watched[] = {
        {lifeline, POLLIN, 0}, {registry, POLLIN, 0}, {lp_signals_watch_endings(), POLLIN, 0}};
    do {
        int status;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == driver && status)
                note_death(status, err);
            if (ended == driver)
                return lp_process_exit_code(status);
        }
    } while (poll(watched, G_N_ELEMENTS(watched), -1) > 0 && watched[2].revents &&
             lp_signals_read(watched[2].fd) == SIGCHLD);
    return 0;
}

static bool register_ports(int registry, int port, int driver_port, pid_t owner, lp_error *err)
{
    g_autoptr(json_object) message = json_object_new_object();
    lp_json_set_int(message, "port", port);
    lp_json_set_int(message, "driver_port", driver_port);
    lp_json_set_int(message, "owner", owner);
    lp_shim_registry_send(registry, message);
    g_autoptr(json_object) reply = lp_shim_registry_receive(registry);
    const char *error = reply ? lp_json_string(reply, "error") : "the run has ended";
    return !error || lp_fail(err, LP_E_IO, "%s", error);
}

static int keep_driver(const lp_shim_options *options, int port, char **arguments, pid_t owner,
                       int lifeline, int registry, lp_error *err)
{
    pid_t process = 0;
    int driver_port = 0;
    if (options->driver) {
        process = lp_driver_start(&(lp_driver){.path = options->driver}, (const char **)arguments,
                                  options->environment, LP_PROCESS_OWN_GROUP, &driver_port, err);
        if (!process)
            return 1;
        err->code = LP_OK;
    }
    int code = register_ports(registry, port, driver_port, owner, err)
                   ? stand_by(process, lifeline, registry, err)
                   : 1;
    if (process)
        end_group(process, err);
    return code;
}

int lp_shim_run(const lp_shim_options *options, lp_error *err)
{
    err->code = LP_OK;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    int port = take_port(options->arguments, builder);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    int registry = port > 0 ? lp_socket_connect_local(options->registry) : -1;
    pid_t owner = getppid();
    int lifeline[2];
    pid_t keeper = registry >= 0 && lp_process_open_pipe(lifeline) ? fork() : -1;
    if (keeper < 0)
        return become_driver(options, err);

    /* Some clients end a driver with SIGKILL, so the process that they know only holds a pipe, and
     * a child in another session cleans up when that closes. */
    if (keeper) {
        close(registry);
        int status = 0;
        waitpid(keeper, &status, 0);
        return lp_process_exit_code(status);
    }
    close(lifeline[1]);
    setsid();
    lp_process_adopt_orphans();
    int code = keep_driver(options, port, arguments, owner, lifeline[0], registry, err);
    if (err->code) {
        /* Clients drop a driver's output, so the run says it. */
        g_autoptr(json_object) message = lp_json_with("error", err->message);
        lp_shim_registry_send(registry, message);
        err->code = LP_OK;
    }
    return code;
}
