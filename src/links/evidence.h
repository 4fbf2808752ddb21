/* The numbers that the default method weighs, in training and in use. None describes a page's
 * markup or host: good links cross sites. */
#ifndef LP_LINKS_EVIDENCE_H
#define LP_LINKS_EVIDENCE_H

#include "embed/encoder.h"
#include "links/promise.h"

#define LP_WORD_FEATURES 74
#define LP_SCRIPTS_DIFFER 0 /* the one that says whether only one side is in Chinese characters */

enum {
    LP_BEST_COSINE,
    LP_HEADING_COSINE,
    LP_SECTION_COSINE,
    LP_HAS_COSINES,
    LP_WORD_LOGIT,
    LP_IS_CODE,
    LP_IS_TRANSLATED,
    LP_MEANING_FEATURES
};

/* A link and a page that it may or may not mean. */
typedef struct {
    const lp_link *link;
    lp_summary *source, *target;
    const char *section; /* the target's text from the fragment onward, or "" */
    const char *address; /* "" or a fragment alone, where the rest is to count for nothing */
    bool links_back;
} lp_link_pair;

lp_link_pair lp_link_pair_of(const lp_link *link);

/* Whether the link names the target's main heading or its section, which settles the matter. */
bool lp_names_target(const lp_glossary *glossary, const lp_promise *promise,
                     const lp_link_pair *pair);

void lp_word_evidence(const lp_glossary *glossary, const lp_promise *promise,
                      const lp_link_pair *pair, float features[LP_WORD_FEATURES]);

typedef struct {
    lp_link_pair pair;
    lp_promise_kind kind;
    const char *text; /* the promise's */
    float features[LP_WORD_FEATURES];
    float word_score;
    float meaning[LP_MEANING_FEATURES];
} lp_link_case;

/* Fills `meaning`, given the rest. */
bool lp_add_meaning_evidence(lp_encoder *encoder, lp_link_case *const *cases, size_t count,
                             lp_error *err);
lp_encoder *lp_link_encoder_open(const char *name, lp_error *err);

#endif
