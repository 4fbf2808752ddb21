/* One function for each kind of change. Each edits the draft and returns true, or returns false
 * and leaves it as it was. */
#ifndef LP_LAB_MUTATE_CHANGES_H
#define LP_LAB_MUTATE_CHANGES_H

#include "lab/mutate/draft.h"
#include "lab/mutate/mutate.h"
#include "lab/mutate/thesaurus.h"

struct lp_mutator {
    lp_draft draft;
    lp_thesaurus thesaurus;
    GRand *random;
    GArray *targets, *changes;
    bool *doubtful; /* by old node */
};

/* One change in the making. */
typedef struct {
    lp_mutator *mutator;
    lp_draft *draft;
    const lp_page *page; /* the old one */
    GRand *random;
    lp_draft_node *subject, *target;
    double share; /* of what is in the subject, for the kinds that apply to everything */
} lp_change_step;

typedef bool lp_change_function(const lp_change_step *step);

/* attributes.c */
lp_change_function lp_change_attribute_value, lp_change_attribute_removal, lp_change_attribute_name,
    lp_change_ids, lp_change_classes, lp_change_addresses;

/* texts.c */
lp_change_function lp_change_text, lp_change_text_removal, lp_change_reword, lp_change_icon,
    lp_change_opposite;

/* tags.c */
lp_change_function lp_change_tag_removal, lp_change_tag_name, lp_change_tag_insertion,
    lp_change_wrap, lp_change_delete;

/* moves.c */
lp_change_function lp_change_move_in_container, lp_change_move_in_tree, lp_change_move_to_template,
    lp_change_restyle;

/* rows.c */
lp_change_function lp_change_reorder_rows, lp_change_insert_row, lp_change_delete_row,
    lp_change_replace_row;

/* Marks the labels of the node and of all below it. */
void lp_change_step_doubt(const lp_change_step *step, lp_draft_node *top);

/* What is there has become something else: the old nodes are gone. */
void lp_change_step_disown(lp_draft_node *top);

/* The same choices for the same text and salt, as when one template gives many elements. */
static inline GRand *lp_random_for(const char *text, guint32 salt)
{
    return g_rand_new_with_seed(g_str_hash(text) ^ salt);
}

#define LP_TABLE_PARTS "caption col colgroup tbody td tfoot th thead tr"
#define LP_BOUND_TAGS LP_TABLE_PARTS " dd dt legend li optgroup option source summary"
#define LP_INLINE_TAGS "a b button code em i img input label select small span strong textarea"

#endif
