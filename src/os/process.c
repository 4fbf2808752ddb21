#include "os/process.h"

#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

static pid_t start(const char *const *argv, char **environment, unsigned flags, int output,
                   lp_error *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int file = 0; flags & LP_PROCESS_QUIET && file <= STDERR_FILENO; file++)
        posix_spawn_file_actions_addopen(&actions, file, "/dev/null", O_RDWR, 0);
    if (output >= 0)
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    /* What limpet blocks and ignores for itself must not reach the child. */
    sigset_t blocked, restored;
    sigemptyset(&blocked);
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    sigaddset(&restored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                 (flags & LP_PROCESS_OWN_GROUP ? POSIX_SPAWN_SETPGROUP : 0));
    pid_t process = 0;
    /* An old glibc would report a missing program only as the child's exit code. */
    g_autofree char *program = g_find_program_in_path(argv[0]);
    int failure = program ? posix_spawn(&process, program, &actions, &attributes,
                                        (char *const *)argv, environment ? environment : environ)
                  : strchr(argv[0], '/') && access(argv[0], F_OK) == 0 ? EACCES
                                                                       : ENOENT;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        lp_fail(err, LP_E_IO, "cannot run %s: %s", argv[0], g_strerror(failure));
    else if (flags & LP_PROCESS_OWN_GROUP)
        lp_system_tie_group(process);
    else if (flags & LP_PROCESS_TIED)
        lp_system_tie_child(process);
    return failure ? 0 : process;
}

pid_t lp_process_start(const char *const *argv, char **environment, unsigned flags, lp_error *err)
{
    return start(argv, environment, flags, -1, err);
}

char *lp_process_output(const char *const *argv, char **environment, int seconds)
{
    int ends[2];
    if (!lp_process_open_pipe(ends))
        return NULL;
    pid_t process = start(argv, environment, LP_PROCESS_QUIET, ends[1], NULL);
    close(ends[1]);
    GString *output = g_string_new("");
    int64_t deadline = g_get_monotonic_time() / 1000 + seconds * 1000L;
    for (ssize_t count = process; count > 0;) {
        int64_t left = deadline - g_get_monotonic_time() / 1000;
        if (left <= 0 || poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, (int)left) <= 0) {
            kill(process, SIGKILL);
            break;
        }
        char bytes[4096];
        count = read(ends[0], bytes, sizeof bytes);
        g_string_append_len(output, bytes, MAX(count, 0));
    }
    close(ends[0]);
    int status = 1;
    if (process)
        waitpid(process, &status, 0);
    return g_string_free(output, status != 0);
}

bool lp_process_wait(pid_t child, int *status)
{
    pid_t ended;
    while ((ended = waitpid(child, status, 0)) < 0 && errno == EINTR)
        continue;
    return ended >= 0;
}

int lp_process_exit_code(int status)
{
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

bool lp_process_is_program(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

char *lp_process_find_program(const char *name, char **environment)
{
    const char *search = g_environ_getenv(environment, "PATH");
    g_auto(GStrv) folders = g_strsplit(search ? search : "", ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(**folder ? *folder : ".", name, NULL);
        if (lp_process_is_program(path))
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

void lp_process_close_files_above(int last_kept)
{
    DIR *listed = opendir("/dev/fd");
    for (const struct dirent *entry; listed && (entry = readdir(listed));) {
        int file = (int)strtol(entry->d_name, NULL, 10);
        if (file > last_kept && file != dirfd(listed))
            close(file);
    }
    if (listed)
        closedir(listed);
    else /* as in a root with no /proc; the limit may be a billion */
        for (long file = MIN(sysconf(_SC_OPEN_MAX), UINT16_MAX); file > last_kept; file--)
            close((int)file);
}
