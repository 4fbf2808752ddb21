/* Nothing here opens a connection. */
#include "links/crawl/robots.h"
#include "net/zone.h"
#include "support/support.h"
#include "text/url.h"

#include <arpa/inet.h>

static const struct url_case {
    const char *name, *href, *want;
} urls[] = {
    {"dot segments", "../x/./y", "http://h/a/x/y"},
    {"encoded dots", "%2e%2E/%2e%2e/%2e%2e/x", "http://h/x"},
    {"white space and backslashes", " \tc\\d e\n.html ", "http://h/a/b/c/d%20e.html"},
    {"a stray percent sign", "100%?q=%26", "http://h/a/b/100%25?q=%26"},
    {"an empty address", "", "http://h/a/b/c?q"},
    {"case and default port", "HTTPS://Example.ORG:443", "https://example.org/"},
    {"an international host", "//bücher.example/é", "http://xn--bcher-kva.example/%C3%A9"},
    {"no host", "https:///x", NULL},
    {"an encoded number", "http://%31%32%37.0.0.1/", NULL},
    {"an encoded slash in the host", "http://a%2Fb/", NULL},
    {"a control character in the host", "file://\x01/a", NULL},
    {"a path that would read as a host", "a:/.//b", NULL},
    {"a bad port", "http://h:port/", NULL},
};

static void check_url(void **state)
{
    const struct url_case *row = *state;
    g_autofree char *url = lp_url_resolve("http://h/a/b/c?q", row->href);
    assert_string_equal(url ? url : "none", row->want ? row->want : "none");
}

static const struct zone_case {
    const char *name; /* a URL */
    lp_zone want;
} zones[] = {
    {"http://203.0.114.1/", LP_ZONE_PUBLIC},
    {"http://172.32.0.1/", LP_ZONE_PUBLIC},
    {"http://[2a00::1]/", LP_ZONE_PUBLIC},
    {"http://172.31.0.1/", LP_ZONE_PRIVATE},
    {"http://10.0.0.1:8080/", LP_ZONE_PRIVATE},
    {"http://example.org@192.168.1.1/", LP_ZONE_PRIVATE},
    {"http://100.64.0.1/", LP_ZONE_PRIVATE},
    {"http://[fd12::1]/", LP_ZONE_PRIVATE},
    {"http://[64:ff9b::10.0.0.1]/", LP_ZONE_PRIVATE},
    {"http://2130706433/", LP_ZONE_LOOPBACK},
    {"http://0x7f.1/", LP_ZONE_LOOPBACK},
    {"http://0/", LP_ZONE_LOOPBACK},
    {"http://App.LOCALHOST./", LP_ZONE_LOOPBACK},
    {"http://[::1]/", LP_ZONE_LOOPBACK},
    {"http://[::ffff:127.0.0.1]/", LP_ZONE_LOOPBACK},
    {"http://169.254.169.254/", LP_ZONE_LINK_LOCAL},
    {"http://[fe80::1]/", LP_ZONE_LINK_LOCAL},
    {"http://[fd00:ec2::254]/", LP_ZONE_LINK_LOCAL},
    {"http://10.0.0.1.example.org/", LP_ZONE_UNKNOWN},
};

static void check_zone(void **state)
{
    const struct zone_case *row = *state;
    g_autofree char *url = lp_url_resolve(NULL, row->name);
    g_autofree char *host = lp_url_host(url);
    assert_int_equal(lp_zone_of_host(host), row->want);
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, host, &ipv4.sin_addr) == 1)
        assert_int_equal(lp_zone_of_socket((struct sockaddr *)&ipv4), row->want);
    if (inet_pton(AF_INET6, host, &ipv6.sin6_addr) == 1)
        assert_int_equal(lp_zone_of_socket((struct sockaddr *)&ipv6), row->want);
}

static const struct reach_case {
    const char *name;
    lp_zone from;
    lp_zones want;
} reaches[] = {
    {"the web stays on the web", LP_ZONE_PUBLIC, LP_ZONE_PUBLIC},
    {"an intranet keeps off this machine", LP_ZONE_PRIVATE, LP_ZONE_PUBLIC | LP_ZONE_PRIVATE},
    {"a local server keeps off the intranet", LP_ZONE_LOOPBACK, LP_ZONE_PUBLIC | LP_ZONE_LOOPBACK},
    {"a file keeps off cloud metadata", LP_ZONE_FILE,
     LP_ZONE_PUBLIC | LP_ZONE_PRIVATE | LP_ZONE_LOOPBACK | LP_ZONE_FILE},
};

static void check_reach(void **state)
{
    const struct reach_case *row = *state;
    assert_int_equal(lp_zone_reach(row->from), row->want);
}

static const struct robots_case {
    const char *name, *text, *path;
    bool want;
} robots[] = {
    {"a prefix", "\xEF\xBB\xBFUser-Agent: *\r\ndisallow: /a # old", "/ab", false},
    {"an empty rule", "User-agent: *\nDisallow:", "/a", true},
    {"the longest rule wins", "User-agent: *\nAllow: /a/b\nDisallow: /a", "/a/b", true},
    {"a star and an end", "User-agent: *\nDisallow: /*.pdf$", "/a.pdf.pdf", false},
    {"past the end", "User-agent: *\nDisallow: /*.pdf$", "/a.pdf?x", true},
    {"another crawler", "User-agent: other\nDisallow: /", "/a", true},
    {"our group replaces the general one",
     "User-agent: *\nDisallow: /\nUser-agent: x\nUser-agent: Limpet\nDisallow: /b", "/a", true},
    {"either spelling", "User-agent: *\nDisallow: /é", "/%C3%A9", false},
};

static void check_robots(void **state)
{
    const struct robots_case *row = *state;
    g_autoptr(lp_robots) rules = lp_robots_parse(row->text);
    assert_int_equal(lp_robots_allow(rules, row->path), row->want);
}

int main(void)
{
    return TEST_ROWS(urls, check_url) + TEST_ROWS(zones, check_zone) +
           TEST_ROWS(reaches, check_reach) + TEST_ROWS(robots, check_robots);
}
