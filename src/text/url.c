#include "text/url.h"

#include "base/pattern.h"
#include "base/text.h"

/* Whether "%2e" stands here, and is all or half of a segment "." or "..". */
static bool is_in_dot_segment(const GString *before, const char *at)
{
    static lp_pattern dots = {.text = "(?i)^%2e(\\.|%2e)?([/\\\\?#]|$)"};
    const char *last =
        before->str + before->len - (before->len && before->str[before->len - 1] == '.');
    return at[1] == '2' && (last == before->str || last[-1] == '/') && lp_pattern_finds(&dots, at);
}

/* What the WHATWG URL Standard repairs and RFC 3986 would refuse. */
static char *repair(const char *href)
{
    while (*href && (unsigned char)*href <= ' ')
        href++;
    const char *end = href + strlen(href);
    while (end > href && (unsigned char)end[-1] <= ' ')
        end--;
    GString *clean = g_string_sized_new((size_t)(end - href));
    bool in_path = true;
    for (const char *at = href; at < end; at++) {
        unsigned char c = (unsigned char)*at;
        bool escape = c == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
        in_path &= c != '?' && c != '#';
        if (c == '\t' || c == '\n' || c == '\r')
            continue;
        if (c == '\\' && in_path) {
            g_string_append_c(clean, '/');
        } else if (escape && in_path && is_in_dot_segment(clean, at)) {
            g_string_append_c(clean, '.');
            at += 2;
        } else if (c <= ' ' || c >= 0x7F || c == '"' || c == '<' || c == '>' || c == '`' ||
                   (c == '%' && !escape)) {
            g_string_append_printf(clean, "%%%02X", c);
        } else {
            g_string_append_c(clean, (char)c);
        }
    }
    return g_string_free(clean, false);
}

/* GLib decodes the escapes in a host, and would write "a%2Fb" back as a host and a path. */
static bool is_host(const char *host)
{
    const char *at = host;
    while (g_ascii_isgraph(*at) && !strchr("\"#%/:<>?@[\\]^`|", *at))
        at++;
    return !*at || (g_hostname_is_ip_address(host) && !strchr(host, '%'));
}

static char *join(const char *base, const char *href)
{
    const GUriFlags flags = G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE;
    g_autoptr(GUri) from = base ? g_uri_parse(base, flags, NULL) : NULL;
    g_autoptr(GUri) uri = from || !base ? g_uri_parse_relative(from, href, flags, NULL) : NULL;
    if (!uri)
        return NULL;
    const char *host = g_uri_get_host(uri);
    /* "a:/.//b" leaves a path that would read as a host. */
    if (host ? !is_host(host) : g_str_has_prefix(g_uri_get_path(uri), "//"))
        return NULL;
    return g_uri_to_string(uri);
}

char *lp_url_resolve(const char *base, const char *href)
{
    g_autofree char *clean = repair(href);
    g_autofree char *url = join(base, clean);
    if (!url || !(lp_url_is_web(url) || lp_url_is_file(url)))
        return g_steal_pointer(&url);
    const char *path = lp_url_path(url);
    char *host = url + strcspn(url, "/") + 2;
    if (lp_url_is_web(url) && host == path)
        return NULL;
    for (char *at = url + (path - url); at > host && at[-1] != '@'; at--)
        at[-1] = g_ascii_tolower(at[-1]);
    return g_steal_pointer(&url);
}

char *lp_url_from_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_filename_to_uri(absolute, NULL, NULL);
}

char *lp_url_to_path(const char *url)
{
    g_autofree char *plain = g_strndup(url, strcspn(url, "?#"));
    g_autofree char *host = NULL;
    g_autofree char *path = g_filename_from_uri(plain, &host, NULL);
    return !host || lp_text_equal(host, "localhost") ? g_steal_pointer(&path) : NULL;
}

bool lp_url_is_web(const char *url)
{
    return g_ascii_strncasecmp(url, "http://", 7) == 0 ||
           g_ascii_strncasecmp(url, "https://", 8) == 0;
}

bool lp_url_is_file(const char *url)
{
    return strncmp(url, "file://", 7) == 0;
}

static const char *authority(const char *url)
{
    const char *slashes = url + strcspn(url, "/");
    return strncmp(slashes, "//", 2) == 0 ? slashes + 2 : url + strlen(url);
}

const char *lp_url_path(const char *url)
{
    const char *start = authority(url);
    return start + strcspn(start, "/?#");
}

static const char *after_user(const char *url)
{
    const char *start = authority(url);
    const char *at = g_strrstr_len(start, lp_url_path(url) - start, "@");
    return at ? at + 1 : start;
}

char *lp_url_origin(const char *url)
{
    const char *host = after_user(url);
    return g_strdup_printf("%.*s%.*s", (int)(authority(url) - url), url,
                           (int)(lp_url_path(url) - host), host);
}

char *lp_url_host(const char *url)
{
    const char *host = after_user(url);
    return *host == '[' ? g_strndup(host + 1, strcspn(host + 1, "]"))
                        : g_strndup(host, strcspn(host, ":/?#"));
}

const char *lp_url_fragment(const char *url)
{
    const char *mark = strchr(url, '#');
    return mark ? mark + 1 : "";
}

char *lp_url_without_fragment(const char *url)
{
    return g_strndup(url, strcspn(url, "#"));
}

char *lp_url_page_name(const char *href)
{
    const char *path = strstr(href, "://") ? lp_url_path(href) : href;
    for (const char *end = path + strcspn(path, "?#"); end > path;) {
        const char *start = end;
        while (start > path && start[-1] != '/')
            start--;
        g_autofree char *name = g_strndup(start, (size_t)(end - start));
        char *dot = strrchr(name, '.');
        if (dot &&
            lp_text_has_word("html htm xhtml shtml php asp aspx jsp md markdown mdx rst adoc ipynb",
                             dot + 1))
            *dot = '\0';
        if (*name && !lp_text_has_word("index _index default README . ..", name))
            return lp_url_decode(name);
        end = start > path ? start - 1 : path;
    }
    return g_strdup("");
}

bool lp_url_is_home(const char *url)
{
    const char *path = lp_url_path(url);
    g_autofree char *name = lp_url_page_name(url);
    size_t length = strlen(name);
    bool at_top = *path && g_str_has_prefix(path + 1, name);
    bool is_language =
        (length == 2 || (length == 5 && strchr("-_", name[2]))) &&
        lp_text_has_word("de en es fr it ja ko nl pl pt ru zh", (char[]){name[0], name[1], '\0'});
    return lp_url_is_web(url) &&
           (length == 0 || (at_top && (is_language || lp_text_equal(name, "home"))));
}

bool lp_url_same_origin(const char *a, const char *b)
{
    g_autofree char *first = lp_url_origin(a);
    g_autofree char *second = lp_url_origin(b);
    return lp_text_equal(first, second);
}

char *lp_url_decode(const char *text)
{
    g_autofree char *decoded = g_uri_unescape_string(text, NULL);
    return g_utf8_make_valid(decoded ? decoded : text, -1);
}

char *lp_url_masked(const char *address)
{
    const char *start = authority(address), *host = after_user(address);
    if (host == start)
        return NULL;
    /* A name with no password is usually a token. */
    const char *colon = memchr(start, ':', (size_t)(host - start));
    return g_strdup_printf("%.*s***@%s", (int)((colon ? colon + 1 : start) - address), address,
                           host);
}

size_t lp_url_origin_length(const char *href)
{
    const char *host = strstr(href, "//");
    return host && host == href + strcspn(href, "/?#")
               ? (size_t)(host + 2 - href) + strcspn(host + 2, "/?#")
               : 0;
}
