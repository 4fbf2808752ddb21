/* The process that a client starts in place of a driver. It starts the real one, and has the run
 * listen on the client's port. It forks, so the caller must have no threads. */
#ifndef LP_LAUNCH_SHIM_H
#define LP_LAUNCH_SHIM_H

#include "webdriver/driver.h"

typedef struct {
    const char *program;  /* its name */
    const char *registry; /* the run's socket */
    char *driver;         /* its path; or NULL if the run has an upstream */
    char **environment;   /* without the shims */
    char **arguments;     /* from the client */
} lp_shim_options;

/* Returns the exit code, in two processes. `err` is filled if there is something to say. */
int lp_shim_run(const lp_shim_options *options, lp_error *err);

#endif
