/* Starting other programs. Safe with threads, since nothing here forks. */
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

/* A wait status as a shell reports it. */
int lp_process_exit_code(int status);

/* The path of the running program, or NULL. */
char *lp_process_own_program(void);
/* The process that started `process`, or 0. */
pid_t lp_process_parent(pid_t process);

#endif
