/* Hits on page states that earlier runs saw, which need no snapshot and no matching. */
#ifndef LP_FAMILIAR_H
#define LP_FAMILIAR_H

#include "heal/ledger.h"

/* The hit from the top of the page that is recorded on this very state, or NULL. */
const lp_recording *lp_familiar_recording(const lp_entry *entry, const char *signature);

/* Whether an earlier run checked a hit on this state, and this run has a kept one to stand for it.
 */
bool lp_familiar_was_checked(const lp_entry *entry, const char *signature);

/* Notes a hit on such a state. */
void lp_familiar_note(lp_entry *entry, const char *signature, const lp_find *find);

/* Remembers for later runs that a hit on this state was as recorded. */
void lp_familiar_remember(lp_entry *entry, const char *signature, const char *place);

#endif
