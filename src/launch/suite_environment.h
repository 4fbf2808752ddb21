/* The environment in which a suite runs. Its variables lead to a private folder with the adapters,
 * and with a shim for each driver that the suite would find anyway. */
#ifndef LP_LAUNCH_SUITE_ENVIRONMENT_H
#define LP_LAUNCH_SUITE_ENVIRONMENT_H

#include "base/error.h"

typedef struct {
    char *folder;
    char *registry, *tests; /* the paths for the run's socket, and for reports of tests */
    char **variables;       /* for the suite */
} lp_suite_environment;

/* `driver` is the one that the user chose, or NULL. */
lp_suite_environment *lp_suite_environment_new(char **environment, const char *driver,
                                               bool has_upstream, lp_error *err);

void lp_suite_environment_set(lp_suite_environment *suite, const char *name, const char *value);

/* Removes the folder. */
void lp_suite_environment_free(lp_suite_environment *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_suite_environment, lp_suite_environment_free)

/* A copy of the environment with the shims of the run at `registry` off PATH. */
char **lp_suite_environment_without_shims(char **environment, const char *registry);

#endif
