/* Finding and starting a real browser driver. */
#ifndef LP_WEBDRIVER_DRIVER_H
#define LP_WEBDRIVER_DRIVER_H

#include "os/process.h"

typedef struct {
    const char *program;
    const char *browser;      /* as Selenium Manager names it */
    const char *variables[3]; /* by which clients are told of the driver, up to a NULL */
    const char *browser_programs[4];
} lp_driver_kind;

/* Chrome's first, and up to one with a NULL program. */
extern const lp_driver_kind lp_driver_kinds[];

/* The kind of a driver that the user chose, by its file's name; Chrome's if that does not say. */
const lp_driver_kind *lp_driver_kind_of(const char *driver);

typedef struct {
    char *path;
    const char *source; /* where it was found, for people */
    char *browser;      /* a browser that Selenium Manager chose for it, or NULL */
} lp_driver;

/* Tries `chosen`, the kind's variables, PATH, Selenium's cache and Selenium Manager, as
 * `environment` has them. */
lp_driver *lp_driver_find(const lp_driver_kind *kind, const char *chosen, char **environment,
                          lp_error *err);
void lp_driver_free(lp_driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_driver, lp_driver_free)

/* The first of the kind's browsers on PATH, or NULL. */
char *lp_driver_find_browser(const lp_driver_kind *kind, char **environment);

/* The major version that the program prints for --version, or 0. */
int lp_driver_major_version(const char *program, char **environment);

/* Starts the driver on a free port, with `arguments` (or NULL) too, and waits until it listens. */
pid_t lp_driver_start(const lp_driver *driver, const char *const *arguments, char **environment,
                      unsigned process_flags, int *port, lp_error *err);

#endif
