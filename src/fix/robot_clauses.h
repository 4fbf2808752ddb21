/* Fits new clauses into a selector of Robot Framework's Browser library. They come as lp_chain_code
 * writes them, each after its separator. */
#ifndef LP_FIX_ROBOT_CLAUSES_H
#define LP_FIX_ROBOT_CLAUSES_H

#include "fix/use.h"

/* Gives the first the "css=" or "xpath=" of the clause that it replaces, if that suits it. */
void lp_clauses_keep_engine(GString *clauses, const char *old);

/* Makes them follow a cell's bytes [start, end), by taking away a separator that is not needed
 * there. False if the cell would then be no selector. */
bool lp_clauses_join(GString *clauses, const char *start, const char *end);

/* Joins them, and puts them in place of the file's bytes [start, end), which are in the cell. */
bool lp_use_change_cell(lp_use *use, const lp_names *names, lp_mention cell, size_t start,
                        size_t end, GString *clauses);

#endif
