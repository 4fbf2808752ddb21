/* URLs and robots.txt. The first line is a page's address, and the rest a link or the rules. */
#include "fuzz/fuzz.h"
#include "links/crawl/robots.h"
#include "text/url.h"

static void take_apart(const char *url)
{
    g_autofree char *again = lp_url_resolve(NULL, url);
    g_assert_cmpstr(again, ==, url);
    if (!lp_url_is_web(url) && !lp_url_is_file(url))
        return;
    g_assert(g_str_is_ascii(url) && lp_url_same_origin(url, again));
    g_free(lp_url_to_path(url));
    g_free(lp_url_origin(url));
    g_free(lp_url_host(url));
    g_free(lp_url_without_fragment(url));
    lp_url_is_home(url);
    g_autofree char *fragment = lp_url_decode(lp_url_fragment(url));
    g_assert(g_utf8_validate(fragment, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *first = g_strdup_printf("%.*s", (int)size, (const char *)data);
    char *rest = strchr(first, '\n');
    if (!rest)
        return 0;
    *rest++ = '\0';
    g_free(lp_url_masked(first));
    g_free(lp_url_page_name(rest));
    g_autofree char *base = lp_url_resolve(NULL, first);
    g_autofree char *url = lp_url_resolve(base, rest);
    if (url)
        take_apart(url);
    g_autoptr(lp_robots) robots = lp_robots_parse(rest);
    lp_robots_allow(robots, base && lp_url_is_web(base) ? lp_url_path(base) : "/");
    return 0;
}
