/* Changes a page as a release would, and says where each element went.
 *
 * The first eleven kinds and the five relationships are the change model of De Luca, Fasolino and
 * Tramontana (2024), section 4. The same page, seed and calls give the same result. Boxes are moved
 * by a rough model of flow, so a page with layout keeps one. One thread at a time per mutator. */
#ifndef LP_LAB_MUTATE_MUTATE_H
#define LP_LAB_MUTATE_MUTATE_H

#include "page/page.h"

typedef enum {
    LP_CHANGE_ATTRIBUTE_VALUE,   /* a */
    LP_CHANGE_ATTRIBUTE_REMOVAL, /* b */
    LP_CHANGE_ATTRIBUTE_NAME,    /* c */
    LP_CHANGE_TEXT,              /* d: other words with the same meaning */
    LP_CHANGE_TEXT_REMOVAL,      /* e */
    LP_CHANGE_MOVE_IN_CONTAINER, /* f */
    LP_CHANGE_MOVE_IN_TREE,      /* g */
    LP_CHANGE_MOVE_TO_TEMPLATE,  /* h */
    LP_CHANGE_TAG_REMOVAL,       /* i: the children stay */
    LP_CHANGE_TAG_NAME,          /* j */
    LP_CHANGE_TAG_INSERTION,     /* k */
    LP_PAPER_CHANGE_KINDS,
    /* These apply to everything in the subject. */
    LP_CHANGE_IDS = LP_PAPER_CHANGE_KINDS,
    LP_CHANGE_CLASSES,
    LP_CHANGE_ADDRESSES,
    LP_CHANGE_REWORD,
    LP_CHANGE_RESTYLE, /* boxes alone */
    /* These apply to the subject. */
    LP_CHANGE_WRAP,
    LP_CHANGE_ICON,     /* a control's words give way to an icon */
    LP_CHANGE_DELETE,   /* gone, with its children */
    LP_CHANGE_OPPOSITE, /* gone: "Accept" becomes "Decline" in the same place */
    /* These apply to the row, menu item, card or field that the subject is in. */
    LP_CHANGE_REORDER_ROWS,
    LP_CHANGE_INSERT_ROW,
    LP_CHANGE_DELETE_ROW,  /* gone */
    LP_CHANGE_REPLACE_ROW, /* gone: the same markup holds another record */
    LP_CHANGE_KINDS
} lp_change_kind;

/* Which element is the subject of a change, seen from the target that a test uses. */
typedef enum {
    LP_RELATION_SELF,     /* alpha */
    LP_RELATION_PARENT,   /* beta */
    LP_RELATION_ANCESTOR, /* gamma */
    LP_RELATION_SIBLING,  /* delta */
    LP_RELATION_TEMPLATE, /* epsilon: the nearest template hook, custom element or landmark */
    LP_RELATIONS
} lp_relation;

/* "a" to "k", then "ids", "delete-row" and so on; "alpha" to "epsilon". */
const char *lp_change_kind_name(lp_change_kind kind);
const char *lp_relation_name(lp_relation relation);

typedef struct {
    lp_change_kind kind;
    lp_relation relation;
    lp_node target, subject; /* on the old page */
} lp_change;

typedef struct {
    lp_page *page;
    /* By node of the old page: its node on the new one, or LP_NO_NODE where it is gone. */
    lp_node *labels;
    /* By node of the old page: the label is not fit to train or score a matcher on, as when a link
     * is deleted and another to the same address stays, or twins change places. */
    bool *doubtful;
    GArray *changes; /* lp_change, in order */
} lp_mutation;

void lp_mutation_free(lp_mutation *mutation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_mutation, lp_mutation_free)

typedef struct lp_mutator lp_mutator;

/* Borrows the page. Fails with LP_E_UNSUPPORTED on an element list, which has no tree. */
lp_mutator *lp_mutator_new(const lp_page *page, uint32_t seed, lp_error *err);
void lp_mutator_free(lp_mutator *mutator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_mutator, lp_mutator_free)

/* Adds one change. `target` is a node of the old page, or LP_NO_NODE for any that fits. Returns
 * false, and changes nothing, where none fits: no text to remove, say, or no sibling. Template
 * hooks (x-test-...) are never edited, and inserted elements have none. */
bool lp_mutator_apply(lp_mutator *mutator, lp_change_kind kind, lp_relation relation,
                      lp_node target);

/* Adds a random mix of all kinds. `strength` runs from 0, a patch, to 1, a redesign. */
void lp_mutator_release(lp_mutator *mutator, double strength);

/* The page as changed so far. Fails only past the limits on pages. */
lp_mutation *lp_mutator_result(const lp_mutator *mutator, lp_error *err);

/* What tests look for, as lp_node values in order: the shown controls, headings, labels, images,
 * cells and short texts of the document's own tree. */
GArray *lp_mutation_targets(const lp_page *page);

#endif
