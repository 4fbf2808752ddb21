/* What `limpet` has in place of src/lab. */
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/lab.h"
#include "os/process.h"

#include <errno.h>
#include <unistd.h>

#define NEEDS_LAB(name)                                                                            \
    int lp_command_##name(int argc G_GNUC_UNUSED, char **argv G_GNUC_UNUSED)                       \
    {                                                                                              \
        return LP_EXIT_NEEDS_LAB;                                                                  \
    }

NEEDS_LAB(eval)
NEEDS_LAB(fragility)
NEEDS_LAB(mutate)
NEEDS_LAB(train)

const lp_method *const *lp_lab_matchers(void)
{
    return NULL;
}

/* The one beside this program is of the same release, so it comes before PATH. */
static char *find_lab(void)
{
    g_autofree char *own = lp_process_own_program();
    g_autofree char *folder = own ? g_path_get_dirname(own) : NULL;
    g_autofree char *beside = folder ? g_build_filename(folder, LP_LAB_PROGRAM, NULL) : NULL;
    char *found = beside ? g_find_program_in_path(beside) : NULL;
    return found ? found : g_find_program_in_path(LP_LAB_PROGRAM);
}

bool lp_lab_is_needed_for(const char *matcher)
{
    g_autofree char *lab = lp_matcher_is_in_library(matcher) ? NULL : find_lab();
    return lab;
}

int lp_lab_hand_over(char **argv)
{
    g_autofree char *lab = find_lab();
    if (lab) {
        execv(lab, argv);
        lp_cli_say("cannot run %s: %s", lab, g_strerror(errno));
    } else {
        lp_cli_say("'%s' is a command of " LP_LAB_PROGRAM ", which is neither beside limpet nor on "
                   "PATH; " LP_HOW_TO_GET_LAB,
                   argv[1]);
    }
    return LP_EXIT_FAILED;
}

lp_page *lp_lab_open_pictured_page(lp_html_parser *parser G_GNUC_UNUSED,
                                   const char *argument G_GNUC_UNUSED, lp_error *err G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
