/* Hits on page states that earlier runs saw, which need no snapshot and no matching. */
#ifndef LP_HEAL_KNOWN_STATES_H
#define LP_HEAL_KNOWN_STATES_H

#include "heal/run_log.h"

/* The hit from the top of the page that is recorded on this very state, or NULL. */
const lp_recording *lp_known_state_recording(const lp_locator_log *entry, const char *state_hash);

/* Whether an earlier run checked a hit on this state, and this run has a kept one to stand for it.
 */
bool lp_known_state_was_checked(const lp_locator_log *entry, const char *state_hash);

/* Notes a hit on such a state. */
void lp_known_state_note(lp_locator_log *entry, const char *state_hash, const lp_find *find);

/* Remembers for later runs that a hit on this state was as recorded. */
void lp_known_state_remember(lp_locator_log *entry, const char *state_hash, const char *screen);

#endif
