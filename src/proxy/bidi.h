/* Records and heals the finds that travel over a session's BiDi WebSocket. */
#ifndef LP_PROXY_BIDI_H
#define LP_PROXY_BIDI_H

#include "net/relay.h"
#include "proxy/session.h"

void lp_bidi_watch(lp_relay *relay, lp_session *session);

#endif
