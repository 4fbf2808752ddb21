/* The names that new code in Python or Java takes from a library. */
#ifndef LP_FIX_IMPORTS_H
#define LP_FIX_IMPORTS_H

#include "fix/use.h"

/* How code at this place can name a Java class such as "java.util.regex.Pattern", or a Python
 * module such as "re"; or NULL. Adds any import that this takes to the use's changes. */
const char *lp_import(lp_use *use, const lp_names *names, lp_mention at, const char *qualified);

#endif
