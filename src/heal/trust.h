/* The end of a run: which of its sightings become recordings, and which findings stand. */
#ifndef LP_TRUST_H
#define LP_TRUST_H

#include "heal/ledger.h"

typedef struct {
    lp_ledger *ledger;
    lp_secrets *secrets;
    lp_result result; /* of the run */
} lp_closing;

/* The findings that stand, with secrets masked. Call once, before lp_trust_save. */
GPtrArray *lp_trust_findings(const lp_closing *closing);

/* Writes everything or nothing. */
bool lp_trust_save(const lp_closing *closing, const GPtrArray *findings, int64_t since,
                   lp_error *err);

#endif
