/* The flags that `limpet links` and `limpet train links` share: what to read and how to fetch. */
#ifndef LP_CLI_COMMON_LINKS_OPTIONS_H
#define LP_CLI_COMMON_LINKS_OPTIONS_H

#include "cli/common/cli.h"
#include "links/checker.h"

/* As lp_cli_parse(), with the shared flags after the usage's own. Also reads .lycheeignore and the
 * proxy variables, and sets up progress and notices. `options` starts as lp_link_defaults(). */
bool lp_link_options_parse(const lp_usage *usage, int *argc, char ***argv, lp_link_options *options,
                           lp_error *err);

void lp_link_options_clear(lp_link_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_link_options, lp_link_options_clear)

/* The lines of a list that people write: trimmed, with no blank lines or # comments. */
bool lp_add_listed(GStrv *list, const char *path, lp_error *err);

/* "90", "500ms", "30m" or "1d". Leaves `seconds` alone if `text` is NULL. */
bool lp_read_duration(const char *flag, const char *text, double *seconds, lp_error *err);

#endif
