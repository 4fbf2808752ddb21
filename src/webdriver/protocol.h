/* WebDriver commands that limpet sends itself, and the protocol's shapes. */
#ifndef LP_WEBDRIVER_PROTOCOL_H
#define LP_WEBDRIVER_PROTOCOL_H

#include "base/json.h"
#include "net/client.h"

#define LP_ELEMENT_KEY "element-6066-11e4-a52e-4f735466cecf"
#define LP_SHADOW_KEY "shadow-6066-11e4-a52e-4f735466cecf"

/* The driver's answer to a command. `body` is JSON text, or NULL for none. */
json_object *lp_webdriver_send(lp_client *driver, const char *method, const char *path,
                               const char *body, lp_error *err);

/* The answer's error name, such as "no such element", or NULL. */
const char *lp_webdriver_error(json_object *answer);

/* As lp_webdriver_send, but an error in the answer is a failure. */
json_object *lp_webdriver_demand(lp_client *driver, const char *method, const char *path,
                                 const char *body, lp_error *err);

/* Runs a function of capture/capture.h in the current frame of a session, whose path is
 * "/session/ID". */
json_object *lp_webdriver_call(lp_client *driver, const char *session, const char *function,
                               json_object *request, lp_error *err);

#endif
