/* One item of `limpet review` on standard output, and the key that answers it. */
#ifndef LP_CLI_COMMON_REVIEW_SCREEN_H
#define LP_CLI_COMMON_REVIEW_SCREEN_H

#include "store/store.h"

/* With `review_options`, which may be NULL, it also prints the commands that answer it. */
void lp_review_show(const lp_finding *finding, lp_store *store, const char *review_options);

/* Waits for one of the `keys` on the terminal. Ctrl-C and the end of input are 'q'. */
char lp_review_ask(const char *prompt, const char *keys);

#endif
