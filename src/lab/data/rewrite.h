/* Copies of a labelled pair with edits to its pages, in which the labels follow their elements. */
#ifndef LP_LAB_DATA_REWRITE_H
#define LP_LAB_DATA_REWRITE_H

#include "lab/data/dataset.h"

typedef enum {
    LP_KEEP,
    LP_DROP,      /* with all that is in it */
    LP_UNWRAP,    /* its children stay */
    LP_ANONYMISE, /* as in an element list: only its tag is known */
} lp_node_action;

typedef struct {
    lp_node_action fate;
    const char *text;    /* replaces a text node's text, and an element's hints */
    const char *word;    /* replaces the values of id, name, for and test ids */
    const char *address; /* replaces href, src, value and data attributes */
    const char *class;
    const char *tag;
    const char *label;   /* becomes its aria-label, if it has none */
    const char *icon;    /* the class of an <i> that takes the place of its dropped contents */
    const char *swapped; /* if set, `word` takes the place of just this word in text and values */
    bool is_bare;        /* it keeps only its class and what a person perceives */
    bool gains_id;       /* `word` becomes its id, and nothing else changes */
} lp_node_edit;

typedef struct {
    lp_node_edit *nodes; /* by node, or NULL */
    bool drops_layout;
    bool drops_styling; /* all attributes but id, name, for and type */
    bool makes_list;
} lp_page_edit;

/* A case whose target is no longer there is left out, and one whose answers are becomes gone. */
lp_pair *lp_pair_rewrite(const lp_pair *pair, const lp_page_edit *old, const lp_page_edit *new);

/* The pair from its new page to its old one, with the cases that are present. */
lp_pair *lp_pair_reversed(const lp_pair *pair);

/* Gives the element this text in place of all that it has, and of its hints. */
void lp_edit_text(const lp_page *page, lp_node element, const char *text, lp_node_edit *nodes);

/* Marks the case's answers as dropped, with any wrappers that list the same text. */
void lp_edit_delete(const lp_page *page, const lp_case *labelled, lp_node_edit *nodes);

/* The pair with this one element deleted from its new page, and with this one case, now gone. */
lp_pair *lp_pair_without(const lp_pair *pair, const lp_case *labelled);

#endif
