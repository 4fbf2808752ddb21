#include "cli/common/cli.h"
#include "cli/common/commands.h"

#include <stdio.h>

int lp_command_version(int argc G_GNUC_UNUSED, char **argv G_GNUC_UNUSED)
{
    puts("limpet " LP_VERSION);
    return LP_EXIT_CLEAN;
}
