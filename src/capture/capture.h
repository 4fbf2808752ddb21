/* The C side of capture.js, which says what a request may hold. */
#ifndef LP_CAPTURE_CAPTURE_H
#define LP_CAPTURE_CAPTURE_H

#include "base/json.h"

/* A JavaScript function of one argument, the request, as an expression. */
const char *lp_capture_function(void);

/* The same for probe.js, which then stays in the document. The second is much shorter, and returns
 * null where it has not. */
const char *lp_probe_function(void);
const char *lp_probe_again_function(void);

/* An expression for an object with the functions of head.js, probe.js and reach.js. */
const char *lp_probe_library(void);

/* Whether keys are a secret, by the line of a probe of their element or of the focus. Without a
 * line they may be. With `may_move`, the focus may move before they come. */
bool lp_probe_says_secret(json_object *head, bool may_move);

typedef struct {
    json_object *head;
    char *snapshot; /* NULL where the page's state was known */
} lp_capture;

/* Splits the text that the function returned. */
lp_capture *lp_capture_read(const char *text, lp_error *err);
void lp_capture_free(lp_capture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_capture, lp_capture_free)

#endif
