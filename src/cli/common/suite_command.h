/* The suite's command line as a report may show it. Any argument can be a secret, so only those of
 * a shape that is known to be harmless are kept. */
#ifndef LP_CLI_COMMON_SUITE_COMMAND_H
#define LP_CLI_COMMON_SUITE_COMMAND_H

#include "recall/secrets.h"

char *lp_suite_command_mask(char *const *command, lp_secrets *secrets);

#endif
