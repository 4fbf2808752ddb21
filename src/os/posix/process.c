#include "os/process.h"

#include "os/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

enum { PS_SECONDS = 5 };

static char *own_program;
static int child_lifeline = -1;

/* Leaves a shell in `group`, or in one of its own, that runs `last_act` when the returned end of
 * its pipe is closed without a word. It is nobody's child, so nobody need wait for it. */
static int leave_watcher(pid_t group, const char *last_act)
{
    int ends[2];
    if (!lp_process_open_pipe(ends))
        return -1;
    g_autofree char *script = g_strdup_printf(
        "trap '' HUP INT TERM; exec 3<&0 >/dev/null 2>&1; (read -r word <&3 || %s) &", last_act);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, group);
    pid_t shell = 0;
    if (posix_spawn(&shell, "/bin/sh", &actions, &attributes, (char *[]){"sh", "-c", script, NULL},
                    (char *[]){NULL}) == 0)
        lp_process_wait(shell, NULL);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    return ends[1];
}

/* As a member, the watcher keeps the group's number from being given to another. */
void lp_system_tie_group(pid_t group)
{
    leave_watcher(group, "kill -s KILL 0");
}

/* By an orderly exit the child has been waited for, and its number may be another's. */
static void dismiss_watcher(void)
{
    if (write(child_lifeline, "\n", 1) == 1)
        close(child_lifeline);
}

void lp_system_tie_child(pid_t child)
{
    g_autofree char *last_act = g_strdup_printf("kill -s TERM %d", child);
    child_lifeline = leave_watcher(0, last_act);
    atexit(dismiss_watcher);
}

pid_t lp_process_parent(pid_t process)
{
    g_autofree char *number = g_strdup_printf("%d", process);
    g_autofree char *parent = lp_process_output(
        (const char *[]){"ps", "-o", "ppid=", "-p", number, NULL}, NULL, PS_SECONDS);
    return parent ? (pid_t)strtol(parent, NULL, 10) : 0;
}

void lp_process_note_name(const char *name)
{
    g_autofree char *found = g_find_program_in_path(name);
    own_program = found ? realpath(found, NULL) : NULL;
}

char *lp_process_own_program(void)
{
    return g_strdup(own_program);
}

bool lp_process_open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void lp_process_adopt_orphans(void)
{
}
