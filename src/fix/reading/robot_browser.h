/* The selectors of Robot Framework's Browser library: which cells are such. */
#ifndef LP_FIX_READING_ROBOT_BROWSER_H
#define LP_FIX_READING_ROBOT_BROWSER_H

#include "fix/reading/names.h"

/* Whether the token is a cell that one of the library's keywords takes as a selector. */
bool lp_robot_is_selector(lp_mention cell);

/* The cell's bytes, after any "selector=". */
const char *lp_robot_selector_start(lp_mention cell);

/* Whether the suite may turn strict mode off. */
bool lp_robot_may_be_lax(const lp_names *names);

#endif
