/* TCP ports on loopback. */
#ifndef LP_NET_PORT_H
#define LP_NET_PORT_H

#include <stdbool.h>

/* A port that was free a moment ago, or 0. */
int lp_port_find_free(void);

bool lp_port_answers(int port);

#endif
