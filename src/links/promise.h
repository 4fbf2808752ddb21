/* What a link leads its reader to expect. */
#ifndef LP_LINKS_PROMISE_H
#define LP_LINKS_PROMISE_H

#include "links/document.h"
#include "links/glossary.h"

typedef enum {
    LP_PROMISE_TOPIC,
    LP_PROMISE_NUMBER,     /* "Section 5.14" */
    LP_PROMISE_CATEGORY,   /* a list of things, which need not use the word */
    LP_PROMISE_NAVIGATION, /* a neighbour in the site */
    LP_PROMISE_ADDRESS,    /* it only spells its address */
    LP_PROMISE_NOTHING,
} lp_promise_kind;

typedef struct {
    lp_promise_kind kind;
    const char *text; /* the one of the link's texts that says most */
    lp_stems words;   /* of that text, less those that say nothing */
    lp_stems aside;   /* its label, if that is not the text, or an icon's names */
} lp_promise;

/* "SOHO_README" or "trace(8)": a name that is written for a machine. */
bool lp_is_identifier(const char *text);

void lp_promise_of(const lp_glossary *glossary, const lp_link *link, lp_promise *promise);

#endif
