/* Training pairs from sites that are kept in order. As in SemLink (section IV), a link that works
 * is taken to be good; a bad one is made by giving it another target. */
#ifndef LP_LAB_TRAIN_LINK_CORPUS_H
#define LP_LAB_TRAIN_LINK_CORPUS_H

#include "links/crawl/graph.h"
#include "links/drift/word_evidence.h"

typedef struct {
    GPtrArray *pages; /* lp_document *, each the target of a sample */
    lp_document *home;
    bool chinese;
} lp_link_site;

typedef struct {
    const lp_link *link;
    unsigned site;
    unsigned repeats; /* links that have the same text and target */
} lp_link_sample;

typedef struct {
    lp_graph *graph;
    GArray *sites;   /* lp_link_site */
    GArray *samples; /* lp_link_sample */
    GArray *rarities;
    lp_word_weights *word_weights;
    GRand *random;
} lp_link_corpus;

/* Crawls each of the `inputs` as one site, and takes up to `most_per_site` distinct links from it.
 */
lp_link_corpus *lp_link_corpus_new(const lp_link_options *options, char *const *inputs,
                                   unsigned most_per_site, bool for_semlink, lp_error *err);
void lp_link_corpus_free(lp_link_corpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_link_corpus, lp_link_corpus_free)

typedef enum {
    LP_WRONG_SAME_SITE,
    LP_WRONG_OTHER_SITE,
    LP_WRONG_HOME,
    LP_WRONG_KINDS
} lp_wrong_kind;

/* A page that the sample's link does not mean, or NULL if none of that kind was found. */
lp_document *lp_link_corpus_wrong_page(lp_link_corpus *corpus, const lp_link_sample *sample,
                                       lp_wrong_kind kind);

#endif
