/* Format 1 kept keys and tokens as they were. These hide them as a run now would; see page/keys.h.
 * A page keeps its id and its nodes' numbers, so all that refers to it still does. */
#ifndef LP_STORE_SCRUBBING_H
#define LP_STORE_SCRUBBING_H

#include "store/database.h"
#include "store/findings.h"

/* Gives SQL the functions scrub_page, scrub_locator, scrub_text and scrub_finding. */
void lp_scrubbing_teach(sqlite3 *database);

/* Whether it changed anything. */
bool lp_finding_scrub(lp_finding *finding);

#endif
