/* lychee.toml and lychee's flags, as settings for `limpet links`. */
#ifndef LP_CLI_COMMON_LYCHEE_SETTINGS_H
#define LP_CLI_COMMON_LYCHEE_SETTINGS_H

#include "base/error.h"

/* Calls `take` with each value of each key, by the name of limpet's flag. A key for which that
 * returns false is added to `unhonoured`, unless it only says how lychee talks or what limpet does
 * anyway. */
bool lp_lychee_settings_read(const char *path,
                             bool (*take)(void *data, const char *name, const char *value),
                             void *data, GString *unhonoured, lp_error *err);

/* lychee's flags that limpet takes, so that a command line carries over, and does not act on. */
enum { LP_LYCHEE_FLAGS = 32 };
typedef struct {
    gboolean switches[LP_LYCHEE_FLAGS];
    char *values[LP_LYCHEE_FLAGS];
} lp_lychee_flags;

/* The GOptionEntry of `own`, and then those. */
GArray *lp_lychee_flags_add(lp_lychee_flags *flags, const GOptionEntry *own);
/* Names those that were given and would have made a difference. */
void lp_lychee_flags_confess(const lp_lychee_flags *flags);
void lp_lychee_flags_clear(lp_lychee_flags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_lychee_flags, lp_lychee_flags_clear)

#endif
