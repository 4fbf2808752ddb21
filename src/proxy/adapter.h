/* The run's side of adapters/playwright, which calls capture.js itself. Any thread may use it. */
#ifndef LP_ADAPTER_H
#define LP_ADAPTER_H

#include "heal/run.h"
#include "proxy/roster.h"

typedef struct lp_adapter lp_adapter;

lp_adapter *lp_adapter_new(lp_run *run, lp_roster *roster);
void lp_adapter_free(lp_adapter *adapter);

/* False if the route is not one of the adapter's. `*value` may be NULL. */
bool lp_adapter_answer(lp_adapter *adapter, const char *route, json_object *body,
                       json_object **value);

#endif
