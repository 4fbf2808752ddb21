/* Which of a run's working locators are likely to break next. */
#ifndef LP_OUTLOOK_H
#define LP_OUTLOOK_H

#include "heal/ledger.h"

/* lp_fragile, the riskiest first. */
GPtrArray *lp_outlook_fragile(const lp_ledger *ledger, lp_secrets *secrets);

#endif
