#include "launch/shim.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "launch/suite_environment.h"

/* limpet shim REGISTRY KIND DRIVER ARGUMENT..., where DRIVER is a path, "" to find one, or "-" for
 * none. Only the scripts of launch/suite_environment.c call it. */
int lp_command_shim(int argc, char **argv)
{
    const lp_driver_kind *kind = argc > 3 ? lp_driver_kind_named(argv[2]) : NULL;
    if (!kind) {
        lp_cli_say("'limpet run' starts this command in place of a driver");
        return LP_EXIT_FAILED;
    }
    g_auto(GStrv) given = g_get_environ();
    g_auto(GStrv) environment = lp_suite_environment_without_shims(given, argv[1]);
    bool has_upstream = lp_text_equal(argv[3], "-");
    lp_shim_options options = {
        kind,         argv[1],     *argv[3] && !has_upstream ? argv[3] : NULL,
        has_upstream, environment, argv + 4};
    lp_error err;
    int code = lp_shim_run(&options, &err);
    return err.code ? lp_cli_fail(&err) : code;
}
