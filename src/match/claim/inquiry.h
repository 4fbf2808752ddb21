/* What the rules of this folder share while they check one candidate. Each rule notes what differs,
 * and may object. The first objection stands. */
#ifndef LP_MATCH_CLAIM_INQUIRY_H
#define LP_MATCH_CLAIM_INQUIRY_H

#include "match/claim/claim.h"

typedef struct {
    const lp_alignment *alignment;
    const lp_page *old_page, *new_page;
    const lp_element *old, *new; /* the target, and the candidate */
    lp_element_use use;
    bool is_one_of_many;
    bool is_rebuilt;     /* around the two; see rebuilding.h */
    lp_follow_up trial;  /* LP_NOTHING_FOLLOWS unless the candidate may be tried */
    bool replaced_name;  /* a name in the locator gave way to one of other words */
    bool has_asked_text; /* the locator tests the element's text, and that still holds */
    lp_budget budget;
    lp_claim *claim;
} lp_inquiry;

/* An element that a part of the locator describes, and what it has become. */
typedef struct {
    const lp_element *old, *new;
} lp_counterparts;

/* The controls that they are parts of, if both are. */
static inline lp_counterparts lp_controls_of(lp_counterparts pair)
{
    return pair.old->control && pair.new->control
               ? (lp_counterparts){pair.old->control, pair.new->control}
               : pair;
}

/* A snapshot masks what an editor holds, so its text is unknown, and not gone. */
static inline bool lp_is_in_editor(const lp_element *element)
{
    return element->control && element->control->role == LP_ROLE_TEXTBOX &&
           element->control->size > 1;
}

/* How sure the caption model must be that two texts mean the same. */
typedef enum {
    LP_BAR_NONE,
    LP_BAR_NOT_OTHER,
    LP_BAR_LIKELY,
    LP_BAR_SAME,
    LP_BAR_SURELY_SAME
} lp_bar;

/* Either value may be NULL. Equal values are not noted, nor is the same change twice. */
void lp_inquiry_note(lp_inquiry *in, const char *label, const char *before, const char *after);
void lp_inquiry_object(lp_inquiry *in, const char *objection);
/* For a lack of evidence, as against evidence of a change. An objection, unless `may_be_tried` and
 * the candidate can be. Returns whether it was only a doubt. */
bool lp_inquiry_doubt(lp_inquiry *in, bool may_be_tried, const char *doubt);
/* Whether the sameness clears the bar. If it does, the claim's belief rests on it. */
bool lp_inquiry_clears(lp_inquiry *in, float sameness, lp_bar bar);
/* Notes the condition's new spelling for the suggestion. */
void lp_inquiry_keep(lp_inquiry *in, const lp_condition *was, lp_condition now,
                     const lp_element *subject, bool is_claim);

static inline const char *lp_old_attribute(const lp_inquiry *in, const lp_element *old,
                                           const char *name)
{
    return lp_page_attribute(in->old_page, old->node, name);
}

static inline const char *lp_new_attribute(const lp_inquiry *in, const lp_element *new,
                                           const char *name)
{
    return lp_page_attribute(in->new_page, new->node, name);
}

/* Whether only these two have one of the traits from `first` to `last`, with one value. */
bool lp_keeps_identifier(const lp_inquiry *in, lp_counterparts pair, lp_trait first, lp_trait last);

/* The words of two names in code. Numbers are apart from the rest. Each array holds strings. */
typedef struct {
    GPtrArray *lost, *gained, *old_numbers, *new_numbers;
    int shared;
    bool changes_only_in_front; /* of the first word that they share */
    /* A word gave way to one that is spelled much like it. The model takes those for forms of one
     * word, but so are "paid" and "unpaid", or "Mario" and "Maria". */
    bool has_look_alike;
} lp_word_change;

lp_word_change lp_word_change_of(const lp_inquiry *in, const char *before, const char *after);
void lp_word_change_clear(lp_word_change *change);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_word_change, lp_word_change_clear)

static inline bool lp_change_keeps_words(const lp_word_change *change)
{
    return !change->lost->len && !change->gained->len;
}

/* Some words stayed, and one gave way to another. */
static inline bool lp_change_swaps_words(const lp_word_change *change)
{
    return change->shared && change->lost->len && change->gained->len;
}

bool lp_words_include(const GPtrArray *words, const char *word);
bool lp_words_overlap(const GPtrArray *a, const GPtrArray *b);
char *lp_words_join(const GPtrArray *words);

/* The rules on a condition that fails, by its kind: names.c, values.c, addresses.c and wording.c.
 */
void lp_check_name(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair);
void lp_check_value(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair);
void lp_check_address(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair);
void lp_check_text(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair);

/* The rules on what a person perceives, whatever the locator asks: wording.c, appearance.c,
 * addresses.c and context.c. */
void lp_check_wording(lp_inquiry *in, lp_counterparts pair);
void lp_check_icon(lp_inquiry *in);
void lp_check_usable(lp_inquiry *in);
void lp_check_destination(lp_inquiry *in);
void lp_check_context(lp_inquiry *in);

/* names.c: whether a name is there to tell elements apart, and says nothing of them. */
bool lp_name_says_nothing(const char *attribute, const char *name);
/* Whether the caption that the test's user would click on vouches for the control. */
bool lp_is_known_by_caption(const lp_inquiry *in, lp_counterparts pair);
/* A custom element's tag is a name too, as in <mat-error>. */
void lp_check_tag(lp_inquiry *in, lp_counterparts pair);

/* classes.c: whether an element has the class, and whether that or a style sheet does. */
bool lp_class_is_used(const lp_profile *profile, const char *class);
bool lp_class_is_known(const lp_profile *profile, const char *class);
/* A class that stands beside the element's name, or that sets it apart from its siblings, says what
 * state it is in. */
bool lp_class_is_modifier(const lp_inquiry *in, lp_counterparts pair, const char *class);
/* As "unread" in "mail unread": the first class names the thing, and a later one may qualify it. */
bool lp_class_follows_a_name(const lp_inquiry *in, const lp_element *element, const char *class);
/* As ".from" beside ".to": each sibling has a class that the element lacks, so these name parts. */
bool lp_siblings_have_own_classes(const lp_inquiry *in, const lp_element *element);

/* records.c: whether the name was built from data that the page showed, and shows no more. */
bool lp_name_follows_data(lp_inquiry *in, lp_counterparts pair, const lp_word_change *change);
/* The same for a code such as "VB204", which may look generated. `after` may be NULL. */
bool lp_name_drops_shown_code(const lp_inquiry *in, const char *before, const char *after);
/* Whether the number in the name changed, and names a record instead of counting controls. */
bool lp_name_has_other_number(lp_inquiry *in, lp_counterparts pair, const char *attribute,
                              const char *name, const lp_word_change *change);

/* wording.c: the caption of a control or a text, or the title of a block; NULL if it has none. */
char *lp_wording_of(const lp_profile *profile, const lp_element *element);

/* appearance.c */
typedef enum { LP_LOOK_UNKNOWN, LP_LOOK_SAME, LP_LOOK_CHANGED } lp_look_change;
/* Colours and type. Notes a change. One that the whole page went through is unknown. */
lp_look_change lp_compare_looks(lp_inquiry *in, lp_counterparts pair);
/* Checked, disabled and the ARIA states. Notes a change. */
bool lp_state_changed(lp_inquiry *in, lp_counterparts pair);
bool lp_draws_same_glyph(const lp_inquiry *in, lp_counterparts pair);
/* The names of an icon that the element is or holds, with spaces between; "" for none. */
char *lp_icon_of(const lp_profile *profile, const lp_element *element);

/* context.c: whether the test acts on a control that alone is shown with its caption, then and now.
 */
bool lp_is_lone_control(const lp_inquiry *in);
/* How many elements in `around` have the name and role of `element`, itself included. */
int lp_count_twins(const lp_element *around, const lp_element *element);

#endif
