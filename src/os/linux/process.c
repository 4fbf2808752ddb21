#include "os/process.h"

#include "os/system.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Has `signal` sent to a process, or to the group `-target`, however this process ends. The kernel
 * then closes both ends of the pipe, and the first to go signals the owner of the other. Unlike
 * PR_SET_PDEATHSIG, that needs no fork and can reach a group. */
static void tie(pid_t target, int signal)
{
    int ends[2];
    if (!lp_process_open_pipe(ends))
        return;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETOWN, target);
        fcntl(ends[i], F_SETSIG, signal);
        fcntl(ends[i], F_SETFL, O_ASYNC);
    }
}

void lp_system_tie_group(pid_t group)
{
    tie(-group, SIGKILL);
}

void lp_system_tie_child(pid_t child)
{
    tie(child, SIGTERM);
}

pid_t lp_process_parent(pid_t process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "\nPPid:") : NULL;
    return line ? (pid_t)strtol(line + strlen("\nPPid:"), NULL, 10) : 0;
}

void lp_process_note_name(const char *name G_GNUC_UNUSED)
{
}

char *lp_process_own_program(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

bool lp_process_open_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

void lp_process_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}
