/* Starting other programs, and what the system knows of processes. Safe with threads, since
 * nothing here forks. */
#ifndef LP_OS_PROCESS_H
#define LP_OS_PROCESS_H

#include "base/error.h"

#include <sys/types.h>

typedef enum {
    LP_PROCESS_OWN_GROUP = 1, /* it and its children can be ended together, and die with limpet */
    LP_PROCESS_QUIET = 2,     /* no input, and its output is dropped */
    LP_PROCESS_TIED = 4,      /* it gets SIGTERM if limpet is killed */
} lp_process_flag;

/* Looks on PATH for argv[0]. A NULL `environment` is this process's. Returns 0 on failure. */
pid_t lp_process_start(const char *const *argv, char **environment, unsigned flags, lp_error *err);

/* What the program printed, or NULL if it failed or took longer than `seconds`. */
char *lp_process_output(const char *const *argv, char **environment, int seconds);

/* Waits for a child to end, through any signal. False if there is no such child. */
bool lp_process_wait(pid_t child, int *status);

/* A wait status as a shell reports it. */
int lp_process_exit_code(int status);

bool lp_process_is_program(const char *path);
/* The absolute path that the environment's PATH gives for it, or NULL. */
char *lp_process_find_program(const char *name, char **environment);

/* Call it first, with argv[0]. */
void lp_process_note_name(const char *name);
/* The path of the running program, or NULL. */
char *lp_process_own_program(void);
/* The process that started `process`, or 0. */
pid_t lp_process_parent(pid_t process);

/* A pipe that no started program inherits. */
bool lp_process_open_pipe(int ends[2]);
/* Closes every descriptor of this process above `last_kept`. */
void lp_process_close_files_above(int last_kept);
/* Descendants whose parent ends become children of this process, so that it can wait for them.
 * Only Linux can do that; elsewhere they end with their group. */
void lp_process_adopt_orphans(void);

#endif
