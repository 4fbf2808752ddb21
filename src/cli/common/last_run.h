/* The store's findings with the team's decisions applied, for `report`, `fix` and `review`. */
#ifndef LP_CLI_COMMON_LAST_RUN_H
#define LP_CLI_COMMON_LAST_RUN_H

#include "review/rulings.h"

typedef struct {
    char *folder, *decisions_file;
    lp_store *store;
    lp_decisions *decisions;
    GPtrArray *findings; /* lp_finding, not grouped */
} lp_last_run;

void lp_last_run_clear(lp_last_run *last);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_last_run, lp_last_run_clear)

// clang-format off
#define LP_LAST_RUN_OPTIONS(last) \
    {"store", 0, 0, G_OPTION_ARG_FILENAME, &(last).folder, \
     "Where recordings are kept (.limpet)", "DIR"}, \
    {"decisions", 0, 0, G_OPTION_ARG_FILENAME, &(last).decisions_file, \
     "What was taken or rejected (" LP_DEFAULT_DECISIONS ")", "FILE"}
// clang-format on

/* Opens the store and the decisions, and reads the findings as the run made them. */
bool lp_last_run_open(lp_last_run *last, lp_error *err);

/* Applies the decisions to the findings. */
void lp_last_run_decide(lp_last_run *last);

#endif
