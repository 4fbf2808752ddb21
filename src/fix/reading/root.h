/* What a statement searches from: Selenium's driver, or Playwright's page. It is known by its name.
 */
#ifndef LP_FIX_READING_ROOT_H
#define LP_FIX_READING_ROOT_H

#include "fix/reading/names.h"

/* An expression for the page if `is_chain`, and otherwise for the driver, that is valid at this
 * place; or NULL. */
char *lp_find_root(const lp_names *names, lp_mention at, bool is_chain);

#endif
