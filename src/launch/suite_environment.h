/* The environment in which a suite runs. Its variables lead to a private folder with a shim for
 * each driver, and a pytest plug-in. */
#ifndef LP_LAUNCH_SUITE_ENVIRONMENT_H
#define LP_LAUNCH_SUITE_ENVIRONMENT_H

#include "base/error.h"

typedef struct {
    char *folder, *registry; /* the folder, and the path for the run's socket */
    char **variables;        /* for the suite */
} lp_suite_environment;

/* `driver` is the one that the user chose, or NULL. */
lp_suite_environment *lp_suite_environment_new(char **environment, const char *driver,
                                               bool has_upstream, lp_error *err);

/* Removes the folder. */
void lp_suite_environment_free(lp_suite_environment *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_suite_environment, lp_suite_environment_free)

/* A copy of the environment with the shims of the run at `registry` off PATH. */
char **lp_suite_environment_without_shims(char **environment, const char *registry);

#endif
