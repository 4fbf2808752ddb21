/* What the default matcher knows of each element below one node of a page: its own traits, and what
 * surrounds it. Making a profile is linear in the number of nodes. */
#ifndef LP_MATCH_FEATURES_PROFILE_H
#define LP_MATCH_FEATURES_PROFILE_H

#include "page/role.h"
#include "text/phrase.h"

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
    LP_DOMAIN, /* the site that a link leads to, as "example" */
    LP_SERIAL, /* in place of an id or name that only counts, as "input-12" beside "input-13" */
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
    LP_ZONE,    /* "header", "footer" and the like, by the outermost ancestor that is one */
    LP_PATH,    /* its address without the query */
    LP_NEARBY,  /* the words near it on screen, where a sparse list gives them */
    LP_TRAIT_COUNT,
} lp_trait;

enum { LP_MAX_TERMS = 10 };

/* The most telling senses in any of an element's own traits; see terms.h. */
typedef struct {
    uint64_t bits; /* one for each, to rule out most pairs at once */
    unsigned count;
    uint32_t senses[LP_MAX_TERMS]; /* sorted */
    float weights[LP_MAX_TERMS];
    float length; /* of the weights, as a vector */
} lp_terms;

typedef struct lp_element {
    lp_node node;
    lp_role role;
    bool is_hidden;
    bool is_placeholder;
    float visibility;       /* 1 if shown, 0 if hidden, and between if moved off screen or shrunk */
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
    bool submits;                   /* it is a form's submit button */
    /* Its twins have its role and its name, or its icon; see twins.h. */
    const struct lp_element *twin_before, *twin_after;
    int twin_place, twin_count; /* the count includes itself */
    float page_place;           /* the share of the page's texts that come before it */
    const lp_phrase *traits[LP_TRAIT_COUNT];
    lp_terms terms;
} lp_element;

typedef struct {
    const lp_page *page;
    lp_lexicon *lexicon;
    lp_element *elements; /* in document order; the first stands for the root */
    int count;
    GPtrArray *runs;     /* lp_phrase: each text node that has words, in order */
    GArray *run_owners;  /* int: the element that each run is in */
    GHashTable *holders; /* how many units have a trait */
    int *by_node;        /* from the root's node on; -1 for text */
    bool is_sparse;      /* an element list that holds only the elements to look for */
} lp_profile;

lp_profile *lp_profile_new(const lp_page *page, lp_node root, lp_lexicon *lexicon);
void lp_profile_free(lp_profile *profile);

/* NULL if the node is not an element below the root. */
const lp_element *lp_profile_element(const lp_profile *profile, lp_node node);

/* How many elements have this value for their tag or one of their own traits. Wrappers are not
 * counted. */
int lp_profile_holders(const lp_profile *profile, lp_trait trait, const lp_phrase *value);

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here
#define LP_EACH_CHILD_ELEMENT(parent, child)                                                       \
    for (const lp_element *child = (parent) + 1; (child) < (parent) + (parent)->size;              \
         (child) += (child)->size)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool lp_element_contains(const lp_element *ancestor, const lp_element *element)
{
    return element >= ancestor && element < ancestor + ancestor->size;
}

static inline bool lp_element_has_run(const lp_profile *profile, const lp_element *element,
                                      const lp_phrase *text)
{
    for (int i = element->first_run; i < element->end_run; i++)
        if (profile->runs->pdata[i] == text)
            return true;
    return false;
}

/* Whether it is inside a control, and has all of that control's text. */
static inline bool lp_element_is_inner_caption(const lp_element *element)
{
    return element->control && element->control != element && element->traits[LP_WORDS] &&
           element->traits[LP_WORDS] == element->control->traits[LP_WORDS];
}

/* Whether a user would take two elements of one page for the same thing. */
static inline bool lp_element_overlaps(const lp_element *a, const lp_element *b)
{
    if (a->unit == b->unit)
        return true;
    if (!lp_element_contains(a, b) && !lp_element_contains(b, a))
        return false;
    bool is_one_caption = a->end_run - a->first_run == 1 && b->end_run - b->first_run == 1 &&
                          MAX(a->size, b->size) <= 8;
    bool is_one_card = a->end_run - a->first_run > 1 && a->first_run == b->first_run &&
                       a->end_run == b->end_run && ABS(a->size - b->size) <= 8;
    return is_one_caption || is_one_card || (a->control && a->control == b->control);
}

#endif
