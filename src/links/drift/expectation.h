/* What a link leads its reader to expect. */
#ifndef LP_LINKS_DRIFT_EXPECTATION_H
#define LP_LINKS_DRIFT_EXPECTATION_H

#include "links/content/document.h"
#include "links/drift/word_weights.h"

typedef enum {
    LP_EXPECT_TOPIC,
    LP_EXPECT_NUMBER,     /* "Section 5.14" */
    LP_EXPECT_CATEGORY,   /* a list of things, which need not use the word */
    LP_EXPECT_NAVIGATION, /* a neighbour in the site */
    LP_EXPECT_ADDRESS,    /* it only spells its address */
    LP_EXPECT_NOTHING,
} lp_expectation_kind;

typedef struct {
    lp_expectation_kind kind;
    const char *text; /* the one of the link's texts that says most */
    lp_stems words;   /* of that text, less those that say nothing */
    lp_stems aside;   /* its label, if that is not the text, or an icon's names */
} lp_expectation;

/* "SOHO_README" or "trace(8)": a name that is written for a machine. */
bool lp_is_identifier(const char *text);

void lp_expectation_of(const lp_word_weights *word_weights, const lp_link *link,
                       lp_expectation *expectation);

#endif
