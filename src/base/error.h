/* Filling an lp_error. Both functions return false, so that a failure is one statement, and both
 * accept a NULL error. A message says what failed, where, and what to do. */
#ifndef LP_BASE_ERROR_H
#define LP_BASE_ERROR_H

#include "limpet.h"

#include <glib.h>

bool lp_fail(lp_error *err, lp_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Puts "prefix: " before the message. */
bool lp_error_prefix(lp_error *err, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
