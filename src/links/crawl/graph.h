/* Grows the graph of documents from the inputs: resolves each link, applies the rules on what may
 * be reached, crawls, and loads every target once. */
#ifndef LP_LINKS_CRAWL_GRAPH_H
#define LP_LINKS_CRAWL_GRAPH_H

#include "links/crawl/cache.h"
#include "links/crawl/load.h"

typedef struct {
    const lp_link_options *options;
    lp_policy *policy;
    lp_loader *loader;
    lp_link_cache *cache;  /* or NULL */
    GHashTable *documents; /* by URL */
    GHashTable *files;     /* a link's file: URL -> its document, which may be an index file's */
    GHashTable *robots;    /* by origin */
    GPtrArray *sources;    /* in the order of the report */
    GPtrArray *links;      /* lp_link *, those of this shard */
    GPtrArray *targets;    /* waiting to be loaded */
    GStringChunk *strings;
    lp_sites *sites;
    GHashTable *changed; /* see lp_changed_files; or NULL */
    unsigned crawled;
} lp_graph;

lp_graph *lp_graph_new(const lp_link_options *options, bool for_semlink, lp_error *err);
void lp_graph_free(lp_graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_graph, lp_graph_free)

/* As lp_checker_add(). In inputs.c. */
bool lp_graph_add_input(lp_graph *graph, const char *input, lp_error *err);

/* Afterwards each link is settled or has a loaded target. */
bool lp_graph_complete(lp_graph *graph, lp_error *err);

/* Reads the other pages in the folders of local targets, which a link may have meant. */
bool lp_graph_load_neighbours(lp_graph *graph, lp_error *err);

/* Settles what reachability can. Returns the other links, each of which leads to another page. */
GPtrArray *lp_graph_links_to_pages(lp_graph *graph);

/* Reads the pictures of these links by OCR. In pictures.c. */
bool lp_graph_read_pictures(lp_graph *graph, const GPtrArray *links, lp_error *err);

/* For the graph's own files. */

lp_document *lp_graph_document(lp_graph *graph, const char *url);
/* Returns false if it is a source already. */
bool lp_graph_add_source(lp_graph *graph, lp_document *document, const char *name);

/* Gives the link its URL and address, and settles it if they are not to be checked. In resolve.c.
 */
void lp_graph_resolve(lp_graph *graph, lp_link *link);
/* The document at the address of a link that is resolved and not settled. */
lp_document *lp_graph_target(lp_graph *graph, lp_link *link);

#endif
