/* What the default matcher knows of each element below one node of a page: its own traits, and what
 * surrounds it. Making a profile is linear in the number of nodes. */
#ifndef LP_PROFILE_H
#define LP_PROFILE_H

#include "match/phrase.h"
#include "match/role.h"

typedef enum {
    LP_NAME,    /* what a reader would call it: its label, text or hint */
    LP_TEST_ID, /* a hook, data-testid and the like */
    LP_ID,
    LP_FIELD, /* the name attribute, or a label's `for` */
    LP_HREF,  /* or a form's action; without the host */
    LP_SOURCE,
    LP_VALUE, /* of a box, option or button: never one that is typed */
    LP_HINT,  /* aria-label, alt, title and placeholder */
    LP_CLASS,
    LP_TYPE,
    LP_EXTRAS, /* all other attributes */
    LP_INNER,  /* the first descendants' identifiers, which name an icon */
    LP_OWN_TRAITS,
    LP_WORDS = LP_OWN_TRAITS, /* the text, with that of descendants */
    LP_TAG,
    LP_BEFORE,  /* the nearest text before it */
    LP_AFTER,   /* and after it */
    LP_HEADING, /* the last heading before it */
    LP_REGION,  /* the identifiers of the nearest ancestor that has any */
    LP_ROW_KEY, /* the text that tells its row from the others */
    LP_COLUMN,  /* the first cell of its table column */
    LP_ANCHOR,  /* the id of the nearest ancestor that has one */
    LP_NEARBY,  /* the words near it on screen, where a sparse list gives them */
    LP_TRAIT_COUNT,
} lp_trait;

typedef struct lp_element {
    lp_node node;
    lp_role role;
    bool is_hidden;
    bool is_placeholder;
    int child_count, place; /* of elements; the place counts from 0 */
    int size;               /* its descendants are the next size - 1 elements */
    int first_run, end_run; /* its own part of the profile's runs */
    uint32_t shape;         /* a hash of its children's tags */
    uint32_t path;          /* a hash of the tags from the root down to it */
    struct lp_element *parent;
    struct lp_element *unit;    /* the outermost wrapper that holds nothing else, or itself */
    struct lp_element *control; /* the nearest control among itself and its ancestors, or NULL */
    struct lp_element *row;     /* the nearest record of a table or list that holds it, or NULL */
    const struct lp_element *label; /* another element whose text is its name, or NULL */
    bool has_fellow;                /* a sibling next to it is built alike */
    const lp_phrase *traits[LP_TRAIT_COUNT];
} lp_element;

typedef struct {
    const lp_page *page;
    lp_lexicon *lexicon;
    lp_element *elements; /* in document order; the first stands for the root */
    int count;
    GPtrArray *runs;     /* lp_phrase: each text node that has words, in order */
    GHashTable *holders; /* how many units have a trait */
    int *by_node;        /* from the root's node on; -1 for text */
    bool is_sparse;      /* an element list that holds only the elements to look for */
} lp_profile;

lp_profile *lp_profile_new(const lp_page *page, lp_node root, lp_lexicon *lexicon);
void lp_profile_free(lp_profile *profile);

/* NULL if the node is not an element below the root. */
const lp_element *lp_profile_element(const lp_profile *profile, lp_node node);

/* How many elements have this value for one of their own traits. Wrappers are not counted. */
int lp_profile_holders(const lp_profile *profile, lp_trait trait, const lp_phrase *value);

/* Whether one of the element's texts is `phrase` or has it inside. */
bool lp_profile_shows(const lp_profile *profile, const lp_element *element,
                      const lp_phrase *phrase);

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here
#define LP_EACH_CHILD_ELEMENT(parent, child)                                                       \
    for (const lp_element *child = (parent) + 1; (child) < (parent) + (parent)->size;              \
         (child) += (child)->size)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool lp_element_contains(const lp_element *ancestor, const lp_element *element)
{
    return element >= ancestor && element < ancestor + ancestor->size;
}

/* Whether a user would take two elements of one page for the same thing. */
static inline bool lp_element_overlaps(const lp_element *a, const lp_element *b)
{
    return a->unit == b->unit || (a->control && a->control == b->control &&
                                  (lp_element_contains(a, b) || lp_element_contains(b, a)));
}

#endif
