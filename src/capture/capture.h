/* The C side of capture.js, which says what a request may hold. */
#ifndef LP_CAPTURE_CAPTURE_H
#define LP_CAPTURE_CAPTURE_H

#include "base/json.h"

/* A JavaScript function of one argument, the request, as an expression. */
const char *lp_capture_function(void);

/* The function of state.js alone. */
const char *lp_state_function(void);

typedef struct {
    json_object *head;
    char *snapshot; /* NULL where the page's state was known */
} lp_capture;

/* Splits the text that the function returned. */
lp_capture *lp_capture_read(const char *text, lp_error *err);
void lp_capture_free(lp_capture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_capture, lp_capture_free)

#endif
