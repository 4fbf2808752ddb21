/* The site that a local document belongs to, known by its generator's files. One thread at a time.
 */
#ifndef LP_LINKS_SITES_SITE_H
#define LP_LINKS_SITES_SITE_H

#include "links/markup/markup.h"

typedef struct lp_routes lp_routes;

/* Paths are absolute, with no slash at the end. */
typedef struct {
    lp_markup_dialect dialect;
    char *folder;        /* of its settings */
    char *content;       /* the folder whose documents become pages */
    char *more;          /* a second one, or NULL */
    char *repository;    /* the top of the checkout, or else the nearest to that which is known */
    GStrv assets;        /* the folders whose files are served from the top of the site */
    char *settings;      /* their text, and that of any lists of redirects */
    bool adds_pages;     /* a plug-in makes pages that have no file here */
    bool rewrites_links; /* by code of its own */
    lp_routes *routes;   /* see routes.h */
} lp_docs_site;

typedef struct lp_sites lp_sites;

lp_sites *lp_sites_new(void);
void lp_sites_free(lp_sites *sites);

/* A document of no generator belongs to its repository, as GitHub shows that. */
lp_docs_site *lp_site_of(lp_sites *sites, const char *path);

/* Whether a generator's settings lie in a folder above the file, up to `top`. Such a file of HTML
 * is a template or an asset, and is served from somewhere else. */
bool lp_sites_own(lp_sites *sites, const char *path, const char *top);

/* Whether `path` is the folder or lies below it. The folder may be NULL. */
bool lp_path_is_within(const char *path, const char *folder);

#endif
