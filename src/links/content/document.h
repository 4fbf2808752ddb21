/* The checker's graph: a document for each address, and the links between them. */
#ifndef LP_LINKS_CONTENT_DOCUMENT_H
#define LP_LINKS_CONTENT_DOCUMENT_H

#include "links/content/link.h"
#include "links/content/stand_in.h"
#include "links/sites/site.h"
#include "net/zone.h"

typedef struct lp_document lp_document;

typedef enum {
    LP_HYPERLINK, /* a reader follows it, and expects something of its target */
    LP_RESOURCE,  /* an image, script or the like */
    LP_UNDEFINED_REFERENCE,
    LP_SITEMAP_PAGE,
    LP_SITEMAP_PART,
} lp_link_kind;

#define LP_SIDE_TEXTS 5

/* Texts are "" where the page has none. */
typedef struct {
    lp_link_result result;
    const char *words;       /* the text between its tags */
    const char *label;       /* its accessible name, its images' alt text, and their titles */
    const char *hint;        /* class and file names of an icon */
    const char *image;       /* the src of its picture, if that could hold text */
    const char *read;        /* what OCR found in that picture */
    const char *heading;     /* the last one before it */
    const char *const *side; /* SemLink's side texts, nearest first, up to a NULL; or NULL */
    const char *address;     /* the URL that is checked, after any remapping */
    const char *uncrawled;   /* the limit that kept a crawl from its target, or NULL */
    lp_document *source, *target;
    uint32_t context_start, start, end, context_end; /* in the source's text */
    lp_link_kind kind;
    lp_zones reach;
    bool in_code, in_chrome, alone; /* alone: its block holds little but links */
    bool ignored;                   /* by data-proofer-ignore */
    bool pictured;                  /* it holds an image */
    bool is_step; /* its markup says that it leads to a neighbour, such as the next page */
    bool redirected;
    bool walled;   /* a login, a wall against bots or a lack of text hides its target */
    bool accepted; /* the user has accepted its drift */
    bool settled;  /* the result is final */
} lp_link;

/* What a load is to bring, beyond whether the document is there. */
enum {
    LP_WANT_SUMMARY = 1,
    LP_WANT_OPENINGS = 2,
    LP_WANT_LINKS = 4,
    LP_WANT_ANY_FORMAT = 8, /* also Markdown and sitemaps from the web */
    LP_WANT_TEXT = 16,
    LP_WANT_OCR = 32,
    LP_WANT_CHINESE = 64, /* in the OCR */
};

struct lp_document {
    char *url;     /* with no fragment */
    GBytes *given; /* the content, for standard input */
    lp_zones reach;
    unsigned wants;
    bool queued;
    lp_format format;
    lp_docs_site *site; /* of a local document that is not HTML; or NULL */

    /* For a source of links. */
    char *name;
    const char *root;  /* the file: URL of the folder where "/" leads, or NULL */
    const char *scope; /* a crawl from here keeps to URLs that start with this */
    int depth;
    bool named; /* by the user, so that failing to read it is an error */

    /* What the load found. */
    lp_link_status status;
    char *reason;
    char *final_url; /* after redirects, or NULL if there were none */
    lp_zone first_zone, zone;
    bool is_folder, is_missing;
    char *moved_to;           /* after redirects that were all permanent, or NULL */
    lp_page_summary *summary; /* NULL for what is not a page */
    lp_stand_in stand_in;
    unsigned language; /* of its summary, plus 1; or 0 until someone asks */
    GArray *links;     /* lp_link */
    GStringChunk *strings;
    GPtrArray *owned;       /* other memory that the links point to */
    const char *base;       /* from <base>, or NULL */
    char *text;             /* for LP_WANT_TEXT and LP_WANT_OCR */
    lp_document *refreshed; /* where its <meta> refresh leads, or NULL */
    int refreshes;          /* that led here */
};

void lp_document_free(lp_document *document);

static inline const char *lp_document_url(const lp_document *document)
{
    return document->final_url ? document->final_url : document->url;
}

/* Takes `reason`. */
void lp_document_fail(lp_document *document, lp_link_status status, char *reason);

/* Adds a link whose texts are all empty. The pointer lasts until the next is added. */
lp_link *lp_document_add_link(lp_document *source, lp_link_kind kind, const char *href, int line);

/* A copy that lives as long as the source. */
const char *lp_document_keep(lp_document *source, const char *text);

/* Gives the link its final result. */
void lp_link_settle(lp_link *link, lp_link_status status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void lp_link_pass(lp_link *link);

/* Its words, or else its label, or else the text in its picture. */
const char *lp_link_says(const lp_link *link);

#endif
