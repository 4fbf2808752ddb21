/* Values for a command's options from LIMPET_* variables, else from limpet.ini in the current
 * folder. docs/settings.md has the format. */
#ifndef LP_CLI_COMMON_SETTINGS_H
#define LP_CLI_COMMON_SETTINGS_H

#include "cli/common/cli.h"

typedef struct lp_settings lp_settings;

lp_settings *lp_settings_load(const lp_usage *usage, lp_error *err);
void lp_settings_free(lp_settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_settings, lp_settings_free)

/* Numbers and switches. Call before the flags are parsed, which then overwrite them. */
bool lp_settings_apply_numbers(const lp_settings *settings, lp_error *err);

/* Text and lists that no flag has set. Call after the flags are parsed. */
void lp_settings_apply_text(const lp_settings *settings);

/* Obeys each switch among the arguments and takes it out. GLib would take "--write=false" for
 * "--write". */
bool lp_settings_take_switches(const lp_usage *usage, int *argc, char **argv, lp_error *err);

#endif
