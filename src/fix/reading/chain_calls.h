/* The calls of Playwright chains among a file's tokens. A call is known by the token of its name.
 */
#ifndef LP_FIX_READING_CHAIN_CALLS_H
#define LP_FIX_READING_CHAIN_CALLS_H

#include "fix/reading/source.h"

/* The method as JavaScript names it, or NULL if no such call starts at the token. */
const char *lp_call_method(const lp_source *source, int name);

/* Whether that is among the space-separated `methods`. */
bool lp_call_is(const lp_source *source, int name, const char *methods);

/* The last token of any call or name: the ")" if it has one. */
int lp_call_last(const lp_source *source, int name);
/* The reverse: the name of the call that this token ends, and otherwise the token itself. */
int lp_call_ending_at(const lp_source *source, int last);

/* The call of a chain that has the token in an argument or an option, or -1. */
int lp_call_around(const lp_source *source, int token);

#endif
