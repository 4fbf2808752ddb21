/* What every command shares: exit codes, options and messages. */
#ifndef LP_CLI_COMMON_CLI_H
#define LP_CLI_COMMON_CLI_H

#include "base/error.h"

enum { LP_EXIT_CLEAN = 0, LP_EXIT_FINDINGS = 1, LP_EXIT_FAILED = 2 };

/* Prints "limpet: MESSAGE" as one line on standard error. */
void lp_cli_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Says the error's message, and returns LP_EXIT_FAILED. */
int lp_cli_fail(const lp_error *err);

typedef struct {
    const char *command;   /* "match" */
    const char *arguments; /* "OLD NEW [LOCATOR...]" */
    const char *summary;
    /* Flags (G_OPTION_ARG_NONE), INT, DOUBLE, FILENAME and FILENAME_ARRAY. Use the last two for all
     * text, since they leave its bytes alone. Text targets start NULL, and the caller frees them.
     */
    const GOptionEntry *options;
    bool options_first;      /* the first argument ends the options, as for a command to run */
    const char *lychee_file; /* whose settings come last of all; or NULL */
} lp_usage;

/* Fills the options from flags, else LIMPET_* variables, else limpet.ini. Leaves the other
 * arguments in (*argv)[1..]. Exits after --help. */
bool lp_cli_parse(const lp_usage *usage, int *argc, char ***argv, lp_error *err);

/* Whether `format` is NULL or among the `choices`, which spaces separate. */
bool lp_cli_check_format(const char *format, const char *choices, lp_error *err);

#endif
