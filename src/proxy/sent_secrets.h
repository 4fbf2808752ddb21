/* The secrets that a suite's commands carry: cookies, logins, and what goes into a secret field,
 * whether by keys, by DevTools or by a script. The session's lock must be held. */
#ifndef LP_PROXY_SENT_SECRETS_H
#define LP_PROXY_SENT_SECRETS_H

#include "proxy/session_state.h"

/* Call before the command is sent. Returns the driver's error if a probe met an alert. */
json_object *lp_sent_secrets_keep(lp_session *session, const lp_driver_command *command);

#endif
