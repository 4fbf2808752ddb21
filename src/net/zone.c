#include "net/zone.h"

#include "base/text.h"

#include <arpa/inet.h>

/* From IANA's registries of special-purpose addresses. The first row that matches wins. */
typedef struct {
    uint8_t prefix[16];
    unsigned bits;
    lp_zone zone;
} range;

static const range ipv4_ranges[] = {
    {{100, 100, 100, 200}, 32, LP_ZONE_LINK_LOCAL}, /* Alibaba Cloud's metadata */
    {{168, 63, 129, 16}, 32, LP_ZONE_LINK_LOCAL},   /* Azure's host agent */
    {{0}, 8, LP_ZONE_LOOPBACK},
    {{10}, 8, LP_ZONE_PRIVATE},
    {{100, 64}, 10, LP_ZONE_PRIVATE},
    {{127}, 8, LP_ZONE_LOOPBACK},
    {{169, 254}, 16, LP_ZONE_LINK_LOCAL},
    {{172, 16}, 12, LP_ZONE_PRIVATE},
    {{192, 0, 0}, 24, LP_ZONE_LINK_LOCAL},
    {{192, 168}, 16, LP_ZONE_PRIVATE},
    {{198, 18}, 15, LP_ZONE_PRIVATE},
    {{224}, 3, LP_ZONE_LINK_LOCAL},
    {{0}, 0, LP_ZONE_PUBLIC},
};

static const range ipv6_ranges[] = {
    {{0}, 127, LP_ZONE_LOOPBACK},
    {{0xFD, 0x00, 0x0E, 0xC2}, 32, LP_ZONE_LINK_LOCAL}, /* EC2's metadata */
    {{0xFC}, 7, LP_ZONE_PRIVATE},
    {{0xFE, 0xC0}, 10, LP_ZONE_PRIVATE},
    {{0x20}, 3, LP_ZONE_PUBLIC},
    {{0}, 0, LP_ZONE_LINK_LOCAL},
};

/* IPv6 addresses that carry an IPv4 one right after the prefix: mapped, NAT64 and 6to4. */
static const range carriers[] = {
    {{[10] = 0xFF, 0xFF}, 96, LP_ZONE_UNKNOWN},
    {{0x00, 0x64, 0xFF, 0x9B}, 96, LP_ZONE_UNKNOWN},
    {{0x20, 0x02}, 16, LP_ZONE_UNKNOWN},
};

static bool contains(const range *row, const uint8_t *address)
{
    for (unsigned bit = 0; bit < row->bits; bit++)
        if ((row->prefix[bit / 8] ^ address[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

static lp_zone look_up(const range *row, const uint8_t *address)
{
    while (!contains(row, address))
        row++;
    return row->zone;
}

static lp_zone zone_of_ipv6(const struct in6_addr *address)
{
    for (size_t i = 0; i < G_N_ELEMENTS(carriers); i++)
        if (contains(&carriers[i], address->s6_addr))
            return look_up(ipv4_ranges, address->s6_addr + carriers[i].bits / 8);
    return look_up(ipv6_ranges, address->s6_addr);
}

lp_zone lp_zone_of_socket(const struct sockaddr *address)
{
    const void *either = address;
    if (address->sa_family == AF_INET)
        return look_up(ipv4_ranges,
                       (const uint8_t *)&((const struct sockaddr_in *)either)->sin_addr);
    if (address->sa_family == AF_INET6)
        return zone_of_ipv6(&((const struct sockaddr_in6 *)either)->sin6_addr);
    return LP_ZONE_LINK_LOCAL;
}

lp_zone lp_zone_of_host(const char *host)
{
    g_autofree char *name = g_ascii_strdown(host, (gssize)strcspn(host, "%"));
    if (g_str_has_suffix(name, "."))
        name[strlen(name) - 1] = '\0';
    struct in_addr ipv4;
    struct in6_addr ipv6;
    if (inet_aton(name, &ipv4))
        return look_up(ipv4_ranges, (const uint8_t *)&ipv4);
    if (inet_pton(AF_INET6, name, &ipv6) == 1)
        return zone_of_ipv6(&ipv6);
    bool local = lp_text_equal(name, "localhost") || g_str_has_suffix(name, ".localhost");
    return local ? LP_ZONE_LOOPBACK : LP_ZONE_UNKNOWN;
}

lp_zones lp_zone_reach(lp_zone zone)
{
    return zone == LP_ZONE_FILE ? LP_REACH_ANY & ~(lp_zones)LP_ZONE_LINK_LOCAL
                                : LP_ZONE_PUBLIC | zone;
}

const char *lp_zone_name(lp_zone zone)
{
    return zone == LP_ZONE_FILE         ? "a local file"
           : zone == LP_ZONE_LOOPBACK   ? "a loopback address"
           : zone == LP_ZONE_LINK_LOCAL ? "a link-local or reserved address"
           : zone == LP_ZONE_PRIVATE    ? "a private address"
                                        : "a public address";
}
