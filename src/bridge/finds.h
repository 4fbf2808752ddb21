/* The bridge's routes for a client that runs capture.js itself. Any thread may use them. */
#ifndef LP_BRIDGE_FINDS_H
#define LP_BRIDGE_FINDS_H

#include "heal/run.h"
#include "heal/running_tests.h"

typedef struct lp_bridge_finds lp_bridge_finds;

lp_bridge_finds *lp_bridge_finds_new(lp_run *run, lp_running_tests *running_tests);
void lp_bridge_finds_free(lp_bridge_finds *finds);

/* False if the route is not one of these. `*value` may be NULL. */
bool lp_bridge_finds_answer(lp_bridge_finds *finds, const char *route, json_object *body,
                            json_object **value);

#endif
