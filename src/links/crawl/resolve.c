/* From a link as it is written to the document that it leads to. */
#include "base/limits.h"
#include "base/pattern.h"
#include "base/text.h"
#include "links/crawl/graph.h"
#include "links/sites/routes.h"
#include "text/url.h"

#include <sys/stat.h>

/* `href` on a local page. NULL with `unrooted` set where nothing says what "/" means. */
static char *resolve_locally(const lp_graph *graph, const lp_document *source, const char *base,
                             const char *href, bool *unrooted)
{
    href += strspn(href, " \t\r\n");
    if (href[0] != '/')
        return lp_url_resolve(base, href);
    if (href[1] == '/')
        return lp_url_resolve("https://host/", href);
    const char *site = graph->options->base_url;
    if (site && !graph->options->root_dir)
        return lp_url_resolve(site, href);
    *unrooted = !source->root;
    g_autofree char *from_top = source->root ? lp_url_resolve("file:///", href) : NULL;
    return from_top ? g_strconcat(source->root, lp_url_path(from_top) + 1, NULL) : NULL;
}

static char *resolve(const lp_graph *graph, const lp_document *source, const char *href,
                     bool *unrooted)
{
    const char *own = lp_document_url(source), *site = graph->options->base_url;
    g_autofree char *published = NULL;
    if (lp_url_is_file(own) && site && !graph->options->root_dir && *href != '#') {
        bool below_root = source->root && g_str_has_prefix(own, source->root);
        g_autofree char *folder = g_strconcat(site, g_str_has_suffix(site, "/") ? "" : "/", NULL);
        own = published = lp_url_resolve(folder, below_root ? own + strlen(source->root) : "");
    }
    g_autofree char *declared = NULL;
    if (source->base && own) {
        declared = lp_url_is_file(own) ? resolve_locally(graph, source, own, source->base, unrooted)
                                       : lp_url_resolve(own, source->base);
        if (*unrooted && !strstr(href, "//"))
            return NULL;
    }
    const char *base = declared ? declared : own;
    return base && lp_url_is_file(base) && source->zone == LP_ZONE_FILE
               ? resolve_locally(graph, source, base, href, unrooted)
               : lp_url_resolve(base, href);
}

static const char *keep_masked(lp_document *source, const char *kept)
{
    g_autofree char *masked = strchr(kept, '@') ? lp_url_masked(kept) : NULL;
    return masked ? lp_document_keep(source, masked) : kept;
}

static void apply_rules(lp_graph *graph, lp_link *link)
{
    bool chosen = false;
    g_autofree char *remapped = lp_policy_remap(graph->policy, link->address, &chosen);
    bool excluded =
        lp_policy_excludes(graph->policy, link->address) ||
        (remapped && graph->options->exclude && lp_policy_excludes(graph->policy, remapped));
    if (remapped)
        link->address = lp_document_keep(link->source, remapped);
    link->reach =
        lp_policy_narrow(graph->policy, chosen ? LP_REACH_ANY : lp_zone_reach(link->source->zone));
    bool is_file = lp_url_is_file(link->address);
    g_autofree char *host = lp_url_is_web(link->address) ? lp_url_host(link->address) : NULL;
    lp_zone zone = is_file ? LP_ZONE_FILE : host ? lp_zone_of_host(host) : LP_ZONE_UNKNOWN;
    if (link->ignored || excluded)
        lp_link_settle(link, LP_LINK_EXCLUDED, "matches an exclusion");
    else if (!is_file && !host)
        lp_link_settle(link, LP_LINK_EXCLUDED, "not a web or file address");
    else if (zone && !(link->reach & zone))
        lp_link_settle(link, LP_LINK_EXCLUDED, "leads to %s", lp_zone_name(zone));
    else if (!is_file && graph->options->offline)
        lp_link_settle(link, LP_LINK_EXCLUDED, "offline");
}

static bool is_template(const lp_document *source, const char *href)
{
    /* An expression of JSX or of a shell, an attribute of AsciiDoc, or a bundler's alias. */
    static lp_pattern computed = {.text = "^[{@~$]|\\$\\{|\\{[\\w-]+\\}|^<"};
    static lp_pattern filled_in = {.text = "\\{[{%]|<[%?]|^%[A-Z_]{3,}%"};
    return (strpbrk(href, "{<%") && lp_pattern_finds(&filled_in, href)) ||
           (source->format > LP_HTML && !lp_url_is_web(href) && lp_pattern_finds(&computed, href));
}

void lp_graph_resolve(lp_graph *graph, lp_link *link)
{
    lp_document *source = link->source;
    const char *href = link->result.href;
    bool unrooted = false, templated = is_template(source, href);
    if (link->kind == LP_UNDEFINED_REFERENCE) {
        link->result.source = source->name;
        link->result.url = href;
        bool is_excluded = lp_policy_excludes(graph->policy, href);
        lp_link_settle(link,
                       is_excluded               ? LP_LINK_EXCLUDED
                       : link->result.suggestion ? LP_LINK_BROKEN
                                                 : LP_LINK_SUSPECT,
                       "no reference is defined with this label");
        return;
    }
    bool too_long = strlen(href) > LP_MAX_URL_BYTES;
    g_autofree char *scheme = g_uri_parse_scheme(href + strspn(href, " \t\r\n"));
    g_autofree char *url = scheme && !lp_text_has_word("http https file", scheme) ? g_strdup(href)
                           : too_long                                             ? NULL
                                      : resolve(graph, source, href, &unrooted);
    link->address = lp_document_keep(source, url);
    link->result.source = source->name;
    link->result.href = keep_masked(source, href);
    link->result.url = url ? keep_masked(source, link->address) : link->result.href;
    if (templated)
        lp_link_settle(link, LP_LINK_EXCLUDED, "a template expression");
    else if (url)
        apply_rules(graph, link);
    else if (link->ignored || lp_policy_excludes(graph->policy, href))
        lp_link_settle(link, LP_LINK_EXCLUDED, "matches an exclusion");
    else if (too_long)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "the address is longer than the limit of %d bytes",
                       LP_MAX_URL_BYTES);
    else if (unrooted)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "give --root-dir to say where / leads");
    else if (source->format > LP_HTML && lp_text_equal(href, link->words))
        lp_link_settle(link, LP_LINK_UNVERIFIED, "text that only looks like an address");
    else
        lp_link_settle(link, LP_LINK_BROKEN, "malformed address");
}

/* The first file named `start` followed by one of the comma-separated `endings`. */
static char *first_file(const char *start, const char *separator, const char *endings)
{
    g_auto(GStrv) each = g_strsplit(endings ? endings : "", ",", -1);
    for (char **ending = each; *ending; ending++) {
        g_autofree char *path = g_strconcat(start, separator, g_strstrip(*ending), NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static lp_document *find_file(lp_graph *graph, const char *url)
{
    const lp_link_options *options = graph->options;
    g_autofree char *path = lp_url_to_path(url);
    struct stat status;
    bool exists = path && stat(path, &status) == 0, is_folder = exists && S_ISDIR(status.st_mode);
    g_autofree char *stand_in =
        is_folder         ? first_file(path, "/",
                               options->index_files ? options->index_files
                                                            : "index.html,index.htm,index.md,README.md")
        : path && !exists ? first_file(path, ".", options->fallback_extensions)
                          : NULL;
    /* "missing.html/" and "missing.html" must not share a verdict with a file that exists. */
    g_autofree char *canonical =
        exists || stand_in ? lp_url_from_path(stand_in ? stand_in : path) : g_strdup(url);
    lp_document *document = lp_graph_document(graph, canonical);
    document->is_missing = !exists && !stand_in && !document->given;
    if (document->is_missing)
        lp_document_fail(document, LP_LINK_BROKEN, g_strdup("no such file"));
    else if (is_folder && !stand_in && options->index_files)
        lp_document_fail(document, LP_LINK_BROKEN, g_strdup("the folder has no index file"));
    document->is_folder = is_folder && !stand_in;
    return document;
}

static lp_document *file_at(lp_graph *graph, const char *url)
{
    lp_document *document = g_hash_table_lookup(graph->files, url);
    if (!document)
        g_hash_table_insert(graph->files, g_strdup(url), document = find_file(graph, url));
    return document;
}

/* The page that the source's site would serve for a link that names no file. */
static lp_document *follow_route(lp_graph *graph, lp_link *link, lp_document *as_written)
{
    const char *href = link->result.href + strspn(link->result.href, " \t\r\n"), *doubt = NULL;
    lp_docs_site *site = link->source->site;
    /* What the user has said of an address goes first. */
    if (strstr(href, "://") || !lp_text_equal(link->address, link->result.url) ||
        link->source->base ||
        (*href == '/' && graph->options->root_dir && !site->dialect.generator))
        return as_written;
    g_autofree char *written = g_strndup(href, strcspn(href, "?#")),
                    *path = lp_url_decode(g_strchomp(written));
    g_autofree char *source = lp_url_to_path(link->source->url);
    g_autofree char *file = lp_routes_find(site, source, path, &doubt);
    if (!file && doubt && as_written->is_missing)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "%s", doubt);
    if (!file)
        return as_written;
    g_autofree char *url = lp_url_from_path(file),
                    *address = g_strconcat(url, strchr(link->address, '#'), NULL);
    link->result.url = link->address = lp_document_keep(link->source, address);
    return file_at(graph, url);
}

/* HTML among a project's sources is not served from where it lies. */
static const char *doubt_about(lp_graph *graph, const lp_link *link)
{
    const lp_document *source = link->source;
    g_autofree char *root = source->root && !graph->options->root_dir && source->format == LP_HTML
                                ? lp_url_to_path(source->root)
                                : NULL;
    g_autofree char *path = root ? lp_url_to_path(source->url) : NULL;
    if (!path)
        return NULL;
    g_autofree char *top = g_canonicalize_filename(root, NULL),
                    *git = g_build_filename(top, ".git", NULL),
                    *home = g_build_filename(top, "index.html", NULL);
    if (lp_sites_own(graph->sites, path, top))
        return LP_ONLY_A_BUILD;
    bool lacks_root = *link->result.href == '/' && g_file_test(git, G_FILE_TEST_EXISTS) &&
                      !g_file_test(home, G_FILE_TEST_EXISTS);
    return lacks_root ? "give --root-dir to say where / leads" : NULL;
}

static void settle_if_in_doubt(lp_graph *graph, lp_link *link)
{
    const char *doubt = doubt_about(graph, link);
    if (doubt)
        lp_link_settle(link, LP_LINK_UNVERIFIED, "%s", doubt);
}

lp_document *lp_graph_target(lp_graph *graph, lp_link *link)
{
    bool is_file = lp_url_is_file(link->address);
    g_autofree char *url = g_strndup(link->address, strcspn(link->address, is_file ? "?#" : "#"));
    const char *own = lp_document_url(link->source);
    if (strncmp(own, url, strlen(url)) == 0 && strcspn(own, "#") == strlen(url)) {
        const char *fragment = lp_url_fragment(link->address);
        if (is_file && *fragment && link->source->summary &&
            !lp_page_summary_section(link->source->summary, fragment))
            settle_if_in_doubt(graph, link);
        return link->source;
    }
    /* Where each page is served as a folder, "./" is the page itself. */
    if (link->source->site && link->source->site->dialect.generator &&
        g_str_has_prefix(link->result.href, "./#") &&
        lp_page_summary_section(link->source->summary, link->result.href + strlen("./#")))
        return link->source;
    if (!is_file)
        return lp_graph_document(graph, url);
    lp_document *document = file_at(graph, url);
    if (document->is_missing)
        settle_if_in_doubt(graph, link);
    return link->source->site && (document->is_missing || document->is_folder)
               ? follow_route(graph, link, document)
               : document;
}
