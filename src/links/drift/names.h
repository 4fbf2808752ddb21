/* What the pages and sections of a site are called, and which of them each link's text leads to.
 * Nothing here knows a language: a word weighs by how few of the site's names have it. */
#ifndef LP_LINKS_DRIFT_NAMES_H
#define LP_LINKS_DRIFT_NAMES_H

#include "links/crawl/graph.h"

typedef struct {
    const lp_document *page;
    const lp_heading *section; /* NULL for the page as a whole */
} lp_place_on_site;

static inline bool lp_is_same_place(lp_place_on_site a, lp_place_on_site b)
{
    return a.page == b.page && a.section == b.section;
}

/* A link to a page's first heading leads to the page. */
lp_place_on_site lp_place_of_link(const lp_link *link);

/* Its heading, which a page may lack: then "". */
const char *lp_place_name(lp_place_on_site place);

/* A short text as its distinct words, and as a hash of its letters. */
enum { LP_MOST_NAME_WORDS = 20 };
typedef struct {
    uint32_t letters; /* 0 if it has none. Case, spaces, signs and a leading number do not count. */
    unsigned count;
    lp_word words[LP_MOST_NAME_WORDS];
} lp_naming;

lp_naming lp_naming_of(const char *text);
uint32_t lp_letters_of(const char *text);

typedef struct lp_site_names lp_site_names;

lp_site_names *lp_site_names_new(const lp_graph *graph);
void lp_site_names_free(lp_site_names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_site_names, lp_site_names_free)

float lp_naming_weight(const lp_site_names *names, const lp_naming *wording);
/* By weight, the share of `wording` that `other` has; 1 if their letters are the same. */
float lp_naming_share(const lp_site_names *names, const lp_naming *wording, const lp_naming *other);
/* The mean of the shares that each has of the other. */
float lp_naming_likeness(const lp_site_names *names, const lp_naming *a, const lp_naming *b);

typedef struct {
    lp_place_on_site place;
    lp_naming wording;
    enum { LP_NAMED_BY_HEADING, LP_NAMED_BY_FILE, LP_NAMED_BY_LINKS } kind;
} lp_site_name;

/* Adds the lp_site_name that have the same letters, or one of the wording's two rarest words. */
void lp_site_names_like(const lp_site_names *names, const lp_naming *wording, GPtrArray *found);

/* How many pages have a link with these letters to the place, and how many links a page has to it.
 */
unsigned lp_count_votes(const lp_site_names *names, uint32_t letters, lp_place_on_site place);
/* How many places links with these letters lead to. "More" and "docs" lead to many. */
unsigned lp_count_places(const lp_site_names *names, uint32_t letters);
unsigned lp_count_links(const lp_site_names *names, const lp_document *source,
                        lp_place_on_site place);

#endif
