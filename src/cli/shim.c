#include "launch/shim.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "launch/suite_environment.h"

/* limpet shim REGISTRY NAME DRIVER ARGUMENT..., where DRIVER is a path, or "-" for none.
 * Only the scripts of launch/suite_environment.c call it. */
int lp_command_shim(int argc, char **argv)
{
    if (argc < 4) {
        lp_cli_say("'limpet run' starts this command in place of a driver");
        return LP_EXIT_FAILED;
    }
    g_auto(GStrv) given = g_get_environ();
    g_auto(GStrv) environment = lp_suite_environment_without_shims(given, argv[1]);
    lp_shim_options options = {argv[2], argv[1], lp_text_equal(argv[3], "-") ? NULL : argv[3],
                               environment, argv + 4};
    lp_error err;
    int code = lp_shim_run(&options, &err);
    return err.code ? lp_cli_fail(&err) : code;
}
