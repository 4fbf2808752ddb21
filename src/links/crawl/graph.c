#include "links/crawl/graph.h"

#include "base/limits.h"
#include "base/text.h"
#include "links/crawl/changes.h"
#include "links/crawl/reachable.h"
#include "links/crawl/robots.h"
#include "text/url.h"

lp_graph *lp_graph_new(const lp_link_options *options, bool for_semlink, lp_error *err)
{
    g_autoptr(lp_graph) graph = g_new0(lp_graph, 1);
    graph->options = options;
    graph->documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)lp_document_free);
    graph->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    graph->robots =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)lp_robots_free);
    graph->sources = g_ptr_array_new();
    graph->links = g_ptr_array_new();
    graph->targets = g_ptr_array_new();
    graph->strings = g_string_chunk_new(256);
    graph->sites = lp_sites_new();
    if (!(graph->policy = lp_policy_new(options, err)) ||
        (options->changed_since &&
         !(graph->changed = lp_changed_files(options->changed_since, err))))
        return NULL;
    graph->loader = lp_loader_new(options, graph->policy, for_semlink);
    g_autofree char *site = options->base_url ? lp_url_resolve(NULL, options->base_url) : NULL;
    if (options->base_url && !(site && lp_url_is_web(site))) {
        lp_fail(err, LP_E_INPUT,
                "--base-url takes an http or https URL; for a folder, give --root-dir");
        return NULL;
    }
    if (options->cache && !(graph->cache = lp_link_cache_open(options, err)))
        return NULL;
    if (site)
        g_free(lp_policy_add_site(graph->policy, site));
    return g_steal_pointer(&graph);
}

void lp_graph_free(lp_graph *graph)
{
    if (!graph)
        return;
    lp_loader_free(graph->loader);
    lp_link_cache_free(graph->cache);
    lp_policy_free(graph->policy);
    g_hash_table_unref(graph->documents);
    g_hash_table_unref(graph->files);
    g_hash_table_unref(graph->robots);
    g_ptr_array_unref(graph->sources);
    g_ptr_array_unref(graph->links);
    g_ptr_array_unref(graph->targets);
    g_string_chunk_free(graph->strings);
    lp_sites_free(graph->sites);
    g_clear_pointer(&graph->changed, g_hash_table_unref);
    g_free(graph);
}

lp_document *lp_graph_document(lp_graph *graph, const char *url)
{
    lp_document *document = g_hash_table_lookup(graph->documents, url);
    if (!document) {
        document = g_new0(lp_document, 1);
        document->url = g_strdup(url);
        g_autofree char *path = lp_url_is_file(url) ? lp_url_to_path(url) : NULL;
        document->format = path ? lp_format_of(path) : LP_NO_FORMAT;
        document->site = document->format > LP_HTML ? lp_site_of(graph->sites, path) : NULL;
        g_hash_table_insert(graph->documents, document->url, document);
    }
    return document;
}

bool lp_graph_add_source(lp_graph *graph, lp_document *document, const char *name)
{
    if (document->name)
        return false;
    document->name = g_utf8_make_valid(name, -1);
    document->wants |= LP_WANT_SUMMARY | LP_WANT_LINKS;
    g_ptr_array_add(graph->sources, document);
    return true;
}

/* RFC 9309: a missing file allows everything, and one that cannot be reached allows nothing. */
static bool robots_allow(lp_graph *graph, const lp_link *link)
{
    g_autofree char *origin = lp_url_origin(link->address);
    lp_robots *robots = g_hash_table_lookup(graph->robots, origin);
    if (!robots) {
        lp_document *file = g_new(lp_document, 1);
        *file = (lp_document){.url = g_strconcat(origin, "/robots.txt", NULL),
                              .reach = link->reach,
                              .wants = LP_WANT_TEXT};
        g_autoptr(GPtrArray) one = g_ptr_array_new_with_free_func((GDestroyNotify)lp_document_free);
        g_ptr_array_add(one, file);
        lp_loader_run(graph->loader, one, NULL);
        bool unreachable = file->status == LP_LINK_BROKEN &&
                           !g_str_has_prefix(file->reason, "HTTP 4") &&
                           !strstr(file->reason, "redirect");
        if (unreachable)
            lp_link_notice(
                graph->options,
                "a site's robots.txt gives an error or no answer, which forbids crawling");
        robots = lp_robots_parse(unreachable  ? "User-agent: *\nDisallow: /"
                                 : file->text ? file->text
                                              : "");
        g_hash_table_insert(graph->robots, g_steal_pointer(&origin), robots);
    }
    g_autofree char *path = lp_url_without_fragment(lp_url_path(link->address));
    return lp_robots_allow(robots, path);
}

static char *source_name(const char *url)
{
    g_autofree char *path = lp_url_is_file(url) ? lp_url_to_path(url) : NULL;
    char *masked = path ? NULL : lp_url_masked(url);
    if (!path)
        return masked ? masked : g_strdup(url);
    g_autofree char *here = g_get_current_dir();
    size_t length = strlen(here);
    return g_strdup(g_str_has_prefix(path, here) && path[length] == '/' ? path + length + 1 : path);
}

static bool is_in_scope(const lp_graph *graph, const lp_link *link, const lp_document *target)
{
    const lp_document *source = link->source;
    if (link->kind == LP_SITEMAP_PAGE || link->kind == LP_SITEMAP_PART)
        return source->zone == LP_ZONE_FILE || lp_policy_names_site(graph->policy, target->url) ||
               g_str_has_prefix(target->url, source->scope);
    return graph->options->recursive && link->kind == LP_HYPERLINK &&
           g_str_has_prefix(target->url, source->scope);
}

static void crawl(lp_graph *graph, lp_link *link, lp_document *target)
{
    const lp_link_options *options = graph->options;
    const lp_document *source = link->source;
    if (target->name || target->status != LP_LINK_OK || !is_in_scope(graph, link, target))
        return;
    if (options->recursive && lp_url_is_web(target->url) && !robots_allow(graph, link)) {
        lp_link_settle(link, LP_LINK_EXCLUDED, "robots.txt forbids it");
        return;
    }
    g_autofree char *name = source_name(target->url);
    if (lp_policy_excludes_path(graph->policy, name))
        return;
    bool too_deep = source->depth >= options->max_depth;
    if (too_deep || graph->crawled >= (unsigned)options->max_pages) {
        g_autofree char *limit =
            g_strdup_printf("not crawled: past the limit of %d %s",
                            too_deep ? options->max_depth : options->max_pages,
                            too_deep ? "links from an input (--max-depth)" : "pages (--max-pages)");
        link->uncrawled = g_string_chunk_insert_const(graph->strings, limit);
        return;
    }
    graph->crawled++;
    lp_graph_add_source(graph, target, name);
    target->wants |= link->kind == LP_SITEMAP_PART ? LP_WANT_ANY_FORMAT : 0;
    target->reach |= link->reach;
    target->depth = source->depth + 1;
    target->root = source->root;
    target->scope = link->kind == LP_HYPERLINK ? source->scope : NULL;
}

static void want(lp_graph *graph, lp_document *target, const lp_link *link)
{
    bool local_resource = link->kind == LP_RESOURCE && lp_url_is_file(target->url);
    target->reach |= link->reach;
    target->wants |= (local_resource ? 0 : LP_WANT_SUMMARY) |
                     (*lp_url_fragment(link->address) ? LP_WANT_OPENINGS : 0);
    if (!target->queued && target->status == LP_LINK_OK)
        g_ptr_array_add(graph->targets, target);
    target->queued = true;
}

/* Files have no host, so they are dealt out by their names, which are the same in any checkout. */
static bool is_in_shard(const lp_graph *graph, const lp_link *link)
{
    if (!graph->options->shard)
        return true;
    g_autofree char *key =
        lp_url_is_web(link->address) ? lp_url_host(link->address) : lp_url_page_name(link->address);
    return lp_policy_in_shard(graph->policy, key);
}

static bool may_have_changed(const lp_graph *graph, const lp_link *link, const lp_document *target)
{
    return !graph->changed || g_hash_table_contains(graph->changed, link->source->url) ||
           (target && lp_url_is_file(target->url) &&
            lp_changed_files_touch(graph->changed, target->url, target->is_missing));
}

static void follow_links(lp_graph *graph, lp_document *source)
{
    for (unsigned i = 0; source->links && i < source->links->len; i++) {
        lp_link *link = &g_array_index(source->links, lp_link, i);
        lp_graph_resolve(graph, link);
        lp_document *target = link->settled ? NULL : lp_graph_target(graph, link);
        if (target)
            crawl(graph, link, target);
        link->target = link->settled ? NULL : target;
        if (!is_in_shard(graph, link) || !may_have_changed(graph, link, target))
            continue;
        g_ptr_array_add(graph->links, link);
        if (target && !link->settled && graph->cache && !target->name)
            lp_link_cache_recall(graph->cache, link);
        link->target = link->settled ? NULL : target;
        if (!link->settled)
            want(graph, target, link);
    }
}

/* A file that cannot be read is listed, or its links would pass unseen. */
static void report_unread(lp_graph *graph, lp_document *source)
{
    lp_link *link = lp_document_add_link(source, LP_RESOURCE, "", 0);
    link->result.source = source->name;
    link->result.url = link->address = source->url;
    lp_link_settle(link, LP_LINK_UNVERIFIED, "its links were not read: %s", source->reason);
    if (is_in_shard(graph, link))
        g_ptr_array_add(graph->links, link);
}

static void set_scope(lp_graph *graph, lp_document *source)
{
    g_autofree char *folder = lp_url_resolve(lp_document_url(source), ".");
    /* A page may redirect anywhere; only where the user's own input leads is theirs to crawl. */
    const char *scope = folder && (source->named || !source->final_url) ? folder : source->url;
    source->scope = g_string_chunk_insert_const(graph->strings, scope);
}

/* Several addresses may lead to one page, whose links are to be reported once. */
static bool is_new_page(const lp_document *source, GHashTable *seen)
{
    const char *url = lp_document_url(source);
    return (source->named || source->depth == 0 || g_str_has_prefix(url, source->scope) ||
            lp_text_equal(source->scope, source->url)) &&
           g_hash_table_add(seen, lp_url_without_fragment(url));
}

static bool read_sources(lp_graph *graph, lp_error *err)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned done = 0; done < graph->sources->len;) {
        g_autoptr(GPtrArray) round = g_ptr_array_new();
        while (done < graph->sources->len)
            g_ptr_array_add(round, graph->sources->pdata[done++]);
        if (!lp_loader_run(graph->loader, round, err))
            return false;
        for (unsigned i = 0; i < round->len; i++) {
            lp_document *source = round->pdata[i];
            if (source->reason && source->named)
                return lp_fail(err, LP_E_INPUT, "cannot check %s: %s", source->name,
                               source->reason);
            if (!source->scope)
                set_scope(graph, source);
            if (source->reason && source->depth == 0)
                report_unread(graph, source);
            else if (is_new_page(source, seen))
                follow_links(graph, source);
        }
    }
    return true;
}

/* A <meta> refresh is a redirect, and is held to the same rules as a link of its page. */
static void follow_refresh(lp_graph *graph, lp_document *page)
{
    if (!page->summary || !*page->summary->refresh ||
        page->refreshes >= graph->options->max_redirects)
        return;
    lp_document holder = *page;
    holder.links = NULL;
    lp_link *link = lp_document_add_link(&holder, LP_HYPERLINK, page->summary->refresh, 0);
    lp_graph_resolve(graph, link);
    lp_document *target = link->settled ? NULL : lp_graph_target(graph, link);
    if (target && target != &holder && target != page) {
        page->refreshed = target;
        target->refreshes = page->refreshes + 1;
        want(graph, target, link);
    }
    g_array_unref(holder.links);
    g_ptr_array_unref(holder.owned);
    g_string_chunk_free(holder.strings);
}

bool lp_graph_complete(lp_graph *graph, lp_error *err)
{
    if (!lp_policy_check_headers(graph->policy, err) || !read_sources(graph, err))
        return false;
    while (graph->targets->len) {
        g_autoptr(GPtrArray) round = g_steal_pointer(&graph->targets);
        graph->targets = g_ptr_array_new();
        g_autoptr(GPtrArray) unloaded = g_ptr_array_new();
        for (unsigned i = 0; i < round->len; i++)
            if (!((lp_document *)round->pdata[i])->name)
                g_ptr_array_add(unloaded, round->pdata[i]);
        if (!lp_loader_run(graph->loader, unloaded, err))
            return false;
        for (unsigned i = 0; i < round->len; i++)
            follow_refresh(graph, round->pdata[i]);
    }
    lp_excuse_built_files(graph->links);
    return true;
}

static void add_pages_in(lp_graph *graph, const char *folder, GPtrArray *unloaded)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name;
         listing && unloaded->len < LP_MAX_NEIGHBOURS && (name = g_dir_read_name(listing));) {
        g_autofree char *path = lp_format_of(name) ? g_build_filename(folder, name, NULL) : NULL;
        g_autofree char *url = path ? lp_url_from_path(path) : NULL;
        lp_document *page = url ? lp_graph_document(graph, url) : NULL;
        if (!page || page->zone || page->status != LP_LINK_OK)
            continue;
        page->wants |= LP_WANT_SUMMARY;
        g_ptr_array_add(unloaded, page);
    }
}

bool lp_graph_load_neighbours(lp_graph *graph, lp_error *err)
{
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) unloaded = g_ptr_array_new();
    for (unsigned i = 0; i < graph->links->len && !graph->options->render; i++) {
        const lp_link *link = graph->links->pdata[i];
        const lp_document *target = link->target;
        if (!target || !target->format || !lp_url_is_file(target->url) ||
            !g_hash_table_add(targets, link->target))
            continue;
        g_autofree char *path = lp_url_to_path(target->url);
        char *folder = g_path_get_dirname(path);
        if (g_hash_table_add(folders, folder))
            add_pages_in(graph, folder, unloaded);
    }
    return lp_loader_run(graph->loader, unloaded, err);
}

GPtrArray *lp_graph_links_to_pages(lp_graph *graph)
{
    GPtrArray *unsettled = g_ptr_array_new();
    for (unsigned i = 0; i < graph->links->len; i++) {
        lp_link *link = graph->links->pdata[i];
        if (!link->settled)
            lp_check_reachable(link, graph->options);
        if (!link->settled)
            g_ptr_array_add(unsettled, link);
    }
    return unsettled;
}
