/* Which of a run's findings stand at its end. */
#ifndef LP_HEAL_ENDING_LISTING_H
#define LP_HEAL_ENDING_LISTING_H

#include "heal/ending/commit.h"

/* With secrets masked. Call once, before the run's last batch is filled. */
GPtrArray *lp_commit_findings(const lp_commit *commit);

#endif
