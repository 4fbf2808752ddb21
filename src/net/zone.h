/* Where an address lies, and where a page from there may send the checker. Nothing here opens a
 * connection or looks up a name. */
#ifndef LP_NET_ZONE_H
#define LP_NET_ZONE_H

#include "base/error.h"

#include <sys/socket.h>

typedef enum {
    LP_ZONE_UNKNOWN = 0,
    LP_ZONE_PUBLIC = 1,
    LP_ZONE_PRIVATE = 2,
    LP_ZONE_LOOPBACK = 4,
    LP_ZONE_LINK_LOCAL = 8, /* with cloud metadata, multicast and reserved addresses */
    LP_ZONE_FILE = 16,
} lp_zone;

typedef unsigned lp_zones; /* a set of zones */
#define LP_REACH_ANY 31U

lp_zone lp_zone_of_socket(const struct sockaddr *address);

/* For a number in any spelling, or a name for this machine. Other names are LP_ZONE_UNKNOWN. */
lp_zone lp_zone_of_host(const char *host);

/* What the links and redirects of a page in `zone` may reach. */
lp_zones lp_zone_reach(lp_zone zone);

/* "a private address" */
const char *lp_zone_name(lp_zone zone);

#endif
