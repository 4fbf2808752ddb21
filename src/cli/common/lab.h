/* The seam between the two programs. `limpet-lab` is `limpet` with src/lab linked in. `limpet`
 * links without_lab.c in its place, and hands the whole command line over when it needs the lab. */
#ifndef LP_CLI_COMMON_LAB_H
#define LP_CLI_COMMON_LAB_H

#include "match/method.h"

/* What a command returns, before it has read or written anything, to be run by limpet-lab. */
enum { LP_EXIT_NEEDS_LAB = -1 };

#define LP_LAB_PROGRAM "limpet-lab"
#define LP_HOW_TO_GET_LAB "build limpet with -DLIMPET_LAB=ON, and install both programs"

/* The matchers that only the lab has, up to a NULL. NULL in limpet. */
const lp_method *const *lp_lab_matchers(void);
/* Whether this program lacks the matcher, and limpet-lab is there to be asked. */
bool lp_lab_is_needed_for(const char *matcher);
/* Becomes limpet-lab. If it cannot, it says why and returns the exit code. */
int lp_lab_hand_over(char **argv);

/* As lp_cli_open_page, with a screenshot, for the lab's matchers that look. An HTML file is
 * rendered with no scripts and no network, and a snapshot gets the PNG of the same name. An element
 * list has none. */
lp_page *lp_lab_open_pictured_page(lp_html_parser *parser, const char *argument, lp_error *err);

#endif
