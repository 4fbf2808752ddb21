/* Finds that need no snapshot. A probe (see probe.js) gives each find a sign, which stands for the
 * element, its row and its place. Once a find has been judged on a whole page, its sign is stored
 * with the recording. A later find with that sign is *familiar*, and counts as that recording. A
 * sign lapses after a week, so that recordings keep up with the rest of their pages. */
#ifndef LP_HEAL_SIGNS_H
#define LP_HEAL_SIGNS_H

#include "heal/run_log.h"

/* Notes the find if it is familiar. For a client that keeps polling, so is any early miss of a
 * locator that the test found at this step: no heal would be made yet. */
bool lp_signs_recall(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                     lp_client_waiting client);

/* The signs of hits that the client may check by itself, as a JSON array; or NULL. They all stand
 * for one screen, so the client need not say which it met. */
json_object *lp_signs_offer(lp_run_log *log, lp_locator_log *entry, const lp_find *find);
void lp_signs_recall_offered(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                             json_object *signs);

/* The find was judged on a whole page, and `seen` stands for it. That may be NULL. */
void lp_signs_learn(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                    const lp_recording *seen);

/* For lp_batch: those of this run, and the earlier ones that have not lapsed. NULL if none is new.
 */
char *lp_signs_write(lp_run_log *log, const lp_locator_log *entry, lp_secrets *secrets);

#endif
