/* The HTTP endpoint at LIMPET_CONTROL, through which test runners talk to a run. */
#ifndef LP_CONTROL_H
#define LP_CONTROL_H

#include "heal/run.h"
#include "proxy/roster.h"

typedef struct lp_control lp_control;

lp_control *lp_control_start(lp_run *run, lp_roster *roster, lp_error *err);
void lp_control_free(lp_control *control);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_control, lp_control_free)

/* It ends in a token that only the suite is told. */
const char *lp_control_url(const lp_control *control);

#endif
