/* Answers in the form {"value": ...}, which WebDriver and the bridge share. */
#ifndef LP_NET_JSON_RESPONSE_H
#define LP_NET_JSON_RESPONSE_H

#include "base/json.h"
#include "net/client.h"

/* `value` is borrowed, and may be NULL. */
lp_response *lp_json_response(long status, json_object *value);
lp_response *lp_json_failure(long status, const char *name, const char *message);

#endif
