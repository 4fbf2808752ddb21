/* A private folder that puts limpet in a suite's way: a shim for each driver, and a pytest plug-in.
 */
#ifndef LP_KIT_H
#define LP_KIT_H

#include "base/error.h"

typedef struct {
    char *folder, *desk; /* the folder, and the path for the run's socket */
    char **environment;  /* for the suite */
} lp_kit;

/* `driver` is the one that the user chose, or NULL. */
lp_kit *lp_kit_new(char **environment, const char *driver, bool has_upstream, lp_error *err);

/* Removes the folder. */
void lp_kit_free(lp_kit *kit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_kit, lp_kit_free)

/* A copy of the environment with the kit's shims off PATH. */
char **lp_kit_hide(char **environment, const char *desk);

#endif
