/* An id, class or test id that no longer holds. It was either renamed, or it named a state or a
 * record that the element no longer has. */
#include "base/text.h"
#include "locator/write/generated_names.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"
#include "page/styles.h"
#include "page/test_attributes.h"

#define SPACES " \t\r\n"

enum { MOST_SUCCESSORS = 24 };

/* What a renaming with no other evidence against it is worth. */
static const float renaming_belief = 0.99F;

typedef struct {
    const char *attribute;
    char *value;
    char *words; /* the value, after the attribute's name where that is part of the meaning */
} name;

static void name_clear(void *data)
{
    g_free(((name *)data)->value);
    g_free(((name *)data)->words);
}

static bool is_class(const char *attribute)
{
    return lp_text_equal(attribute, "class");
}

/* A long number looks generated, but it may be an order's. */
static bool is_generated(const char *value)
{
    g_autoptr(GString) shortened = g_string_new(NULL);
    for (const char *at = value; *at; at++)
        if (!g_ascii_isdigit(*at) || !g_ascii_isdigit(at[1]) || !g_ascii_isdigit(at[2]))
            g_string_append_c(shortened, *at);
    return strpbrk(value, G_CSET_a_2_z G_CSET_A_2_Z) && lp_name_is_generated(shortened->str);
}

bool lp_name_says_nothing(const char *attribute, const char *value)
{
    g_autofree char *stem = lp_name_stem(value);
    return (is_generated(value) && !stem) || (is_class(attribute) && lp_class_is_layout(value));
}

/* Without the hash that a build gave it. */
static char *chosen_part(const char *value)
{
    char *stem = lp_name_stem(value);
    return stem ? stem : g_strdup(is_generated(value) ? "" : value);
}

static void add_name(GArray *names, const char *attribute, const char *value, bool with_attribute)
{
    name added = {attribute, g_strdup(value),
                  with_attribute
                      ? g_strdup(lp_text_equal(value, "true") || !*value ? attribute : value)
                      : chosen_part(value)};
    if (names->len < MOST_SUCCESSORS)
        g_array_append_val(names, added);
    else
        name_clear(&added);
}

/* What the new element is called that the old one was not. A class may have become an attribute. */
static GArray *gained_names(const lp_inquiry *in, lp_counterparts pair, const char *lost_attribute)
{
    GArray *names = g_array_new(false, false, sizeof(name));
    g_array_set_clear_func(names, name_clear);
    const lp_node_data *data = &in->new_page->nodes[pair.new->node];
    for (unsigned i = 0; i < data->attribute_count; i++) {
        const char *attribute = data->attributes[i].name, *value = data->attributes[i].value;
        const char *before = lp_old_attribute(in, pair.old, attribute);
        if (is_class(attribute)) {
            g_auto(GStrv) classes = g_strsplit_set(value, SPACES, -1);
            for (char **class = classes; *class; class ++)
                if (**class && !lp_text_has_word(before, *class))
                    add_name(names, attribute, *class, false);
        } else if (lp_text_equal(before, value) || lp_text_equal(value, "false")) {
            continue;
        } else if (lp_text_has_word("id name", attribute) ||
                   lp_text_equal(attribute, lost_attribute) || lp_attribute_is_test_id(attribute)) {
            add_name(names, attribute, value, false);
        } else if (!before && is_class(lost_attribute) &&
                   (g_str_has_prefix(attribute, "data-") || g_str_has_prefix(attribute, "aria-"))) {
            add_name(names, attribute, value, true);
        }
    }
    return names;
}

static float nearness(const lp_inquiry *in, const char *before, const char *after, float *sameness)
{
    g_auto(lp_word_change) change = lp_word_change_of(in, before, after);
    bool is_respelled = change.shared && lp_change_keeps_words(&change);
    *sameness = is_respelled ? 1 : lp_identifiers_sameness(before, after);
    return *sameness + 0.3F * (float)change.shared;
}

/* Whether the gained class is rather the new name of another class that the element lost. */
static bool succeeds_another(const lp_inquiry *in, lp_counterparts pair, const name *gained,
                             float own_nearness)
{
    const char *before = lp_old_attribute(in, pair.old, "class");
    g_auto(GStrv) classes = g_strsplit_set(before && is_class(gained->attribute) ? before : "",
                                           SPACES, MOST_SUCCESSORS);
    for (char **class = classes; *class; class ++) {
        g_autofree char *words = chosen_part(*class);
        float sameness;
        if (*words && !lp_text_has_word(lp_new_attribute(in, pair.new, "class"), *class) &&
            nearness(in, words, gained->words, &sameness) > MAX(own_nearness, LP_SAME_MEANING))
            return true;
    }
    return false;
}

/* One of its own attribute will do if it is the only sign. Any other must say the same. */
static const name *successor_among(const lp_inquiry *in, lp_counterparts pair, const GArray *names,
                                   const char *attribute, const char *words, float *sameness)
{
    const name *best = NULL;
    float best_score = -1;
    for (guint i = 0; i < names->len; i++) {
        const name *next = &g_array_index(names, name, i);
        float meaning, near = nearness(in, words, next->words, &meaning);
        bool is_own =
            lp_text_equal(next->attribute, attribute) ||
            (lp_attribute_is_test_id(next->attribute) && lp_attribute_is_test_id(attribute));
        float score = near + (!is_own ? 0.0F : is_class(attribute) ? 0.2F : 2);
        if ((is_own || meaning >= LP_SAME_MEANING) && score > best_score &&
            (meaning >= LP_SAME_MEANING ||
             lp_phrase_holds(lp_lexicon_code(in->alignment->lexicon, next->words),
                             lp_lexicon_code(in->alignment->lexicon, words)) ||
             !succeeds_another(in, pair, next, near))) {
            best = next;
            best_score = score;
            *sameness = meaning;
        }
    }
    return best;
}

bool lp_is_known_by_caption(const lp_inquiry *in, lp_counterparts pair)
{
    const lp_element *control = pair.old->control ? pair.old->control : pair.old;
    return pair.old == in->old && control->traits[LP_NAME] &&
           (in->use == LP_USE_ACTION || (in->use == LP_USE_UNKNOWN && pair.old->control));
}

static bool is_icon(lp_counterparts pair)
{
    const lp_element *whole = pair.old->control ? pair.old->control : pair.old;
    return !whole->traits[LP_NAME] && !lp_role_is_field(whole->role) && whole->size < 8;
}

static const char *objection_to_loss(lp_inquiry *in, lp_counterparts pair, const char *attribute,
                                     const char *lost, lp_look_change look)
{
    const lp_element *owner = lp_new_pairing(in->alignment, pair.new)->partner;
    bool was_wrapper =
        pair.old->traits[LP_TAG] != pair.new->traits[LP_TAG] || (owner && owner != pair.old);
    if (!is_class(attribute))
        return in->use == LP_USE_PRESENCE && !was_wrapper && pair.old == in->old &&
                       !pair.old->control && in->old->path == in->new->path &&
                       !(pair.old->traits[LP_CLASS] != pair.new->traits[LP_CLASS] &&
                         look != LP_LOOK_CHANGED)
                   ? "nothing else changed, so it may not be ready yet"
                   : NULL;
    /* A release that drops a class drops its rule too, or puts a test id in its place. */
    bool gained_test_id = !pair.old->traits[LP_TEST_ID] && pair.new->traits[LP_TEST_ID];
    bool was_retired = !lp_class_is_known(in->alignment->new, lost) &&
                       (lp_page_styles_class(in->old_page, lost) ||
                        (gained_test_id && !lp_class_is_modifier(in, pair, lost)));
    return (was_wrapper || was_retired) && look != LP_LOOK_CHANGED
               ? NULL
               : "the class was lost and not renamed, so a state was not reached";
}

static bool keeps_text(const lp_inquiry *in, lp_counterparts pair)
{
    g_autofree char *before = lp_page_text(in->old_page, pair.old->node, LP_MAX_PHRASE_BYTES),
                    *after = lp_page_text(in->new_page, pair.new->node, LP_MAX_PHRASE_BYTES);
    return *before && lp_text_equal(before, after);
}

/* How sure the two names must be to mean the same, given what else vouches for the element. */
static lp_bar bar_for(const lp_inquiry *in, lp_counterparts pair, const char *attribute,
                      const char *lost, const lp_word_change *change, lp_look_change look)
{
    bool swaps_a_word = lp_change_swaps_words(change) && !change->changes_only_in_front;
    if (lp_draws_same_glyph(in, pair))
        return LP_BAR_NONE;
    /* A caption says what a control does, but "Revoke" does not say whose access. */
    bool swaps_one = swaps_a_word && change->lost->len == 1 && change->gained->len == 1 &&
                     !change->new_numbers->len;
    if (lp_is_known_by_caption(in, pair))
        return !swaps_one || is_class(attribute)  ? LP_BAR_NONE
               : pair.old->role == LP_ROLE_BUTTON ? LP_BAR_SAME
                                                  : LP_BAR_NOT_OTHER;
    if (change->has_look_alike)
        return LP_BAR_SURELY_SAME;
    if (is_icon(pair))
        return is_class(attribute) ? LP_BAR_SAME : LP_BAR_NOT_OTHER;
    if (look == LP_LOOK_CHANGED)
        return LP_BAR_SAME;
    if (is_class(attribute) && look == LP_LOOK_SAME && lp_page_styles_class(in->old_page, lost))
        return LP_BAR_NONE;
    if (is_class(attribute) && (lp_class_is_modifier(in, pair, lost) ||
                                (in->is_rebuilt && lp_class_follows_a_name(in, pair.old, lost))))
        return change->changes_only_in_front ? LP_BAR_NOT_OTHER : LP_BAR_SAME;
    bool has_same_text = keeps_text(in, pair);
    bool keeps_any_text =
        has_same_text || (!pair.old->traits[LP_WORDS] && !pair.new->traits[LP_WORDS]);
    /* What tells one row from the next is its record. */
    if (swaps_a_word && !is_class(attribute) && pair.old->row == pair.old && pair.old->has_fellow &&
        !has_same_text)
        return LP_BAR_SURELY_SAME;
    if (change->shared && change->gained->len && !change->changes_only_in_front &&
        !keeps_any_text && pair.old == in->old && pair.old->size == 1)
        return LP_BAR_SAME;
    return swaps_a_word && (is_class(attribute) || pair.old->size == 1) ? LP_BAR_NOT_OTHER
                                                                        : LP_BAR_NONE;
}

/* A class that the application still has was not renamed, unless a new one took over its look. */
static bool is_still_a_class(const lp_inquiry *in, lp_counterparts pair, const char *lost,
                             const name *successor, lp_look_change look)
{
    /* Nor is one that gave way to a class that other elements had all along. */
    if (successor && is_class(successor->attribute) && look != LP_LOOK_SAME &&
        !lp_is_known_by_caption(in, pair) && lp_class_is_modifier(in, pair, lost) &&
        !lp_class_is_layout(successor->value) &&
        lp_class_is_known(in->alignment->old, successor->value))
        return true;
    if (!lp_class_is_known(in->alignment->new, lost))
        return false;
    bool is_swapped = successor && lp_class_is_known(in->alignment->old, successor->value);
    if (pair.old != in->old && !lp_class_is_modifier(in, pair, lost))
        return is_swapped && !lp_class_is_layout(successor->value);
    return !successor || look != LP_LOOK_SAME || is_swapped;
}

/* A rebuilt page has lost nearly all its names, so the loss of one says nothing, unless that one
 * told a state. Where a test only looks for the element, its text must stand in for the name. */
static bool went_with_the_rest(const lp_inquiry *in, lp_counterparts pair, const char *attribute,
                               const char *lost, const lp_word_change *change, lp_look_change look)
{
    if (!in->is_rebuilt || change->shared)
        return false;
    /* The container of what the test uses, or finds saying what it said, was only the way there. */
    bool was_the_way =
        pair.old != in->old &&
        (in->use == LP_USE_ACTION ||
         (in->use == LP_USE_READ && keeps_text(in, (lp_counterparts){in->old, in->new})));
    bool names_a_part =
        in->use == LP_USE_READ && pair.old->parent && lp_siblings_have_own_classes(in, pair.old);
    bool may_be_state =
        !was_the_way && (lp_name_is_state(lost) ||
                         (!names_a_part && (lp_class_is_modifier(in, pair, lost) ||
                                            (in->use != LP_USE_ACTION &&
                                             lp_class_follows_a_name(in, pair.old, lost)))));
    return !(is_class(attribute) && (may_be_state || lp_class_is_used(in->alignment->new, lost))) &&
           (look != LP_LOOK_CHANGED || was_the_way || lp_is_known_by_caption(in, pair)) &&
           (in->use != LP_USE_PRESENCE || pair.old != in->old || keeps_text(in, pair));
}

static bool may_have_told_state(const lp_inquiry *in, lp_counterparts pair, const char *attribute,
                                const char *lost, const lp_word_change *change, lp_look_change look)
{
    if (change->has_look_alike)
        return true;
    /* From "alert-success" to "bg-success", the word that tells the state has stayed. */
    if (!is_class(attribute) || in->use == LP_USE_ACTION ||
        (change->changes_only_in_front && look != LP_LOOK_CHANGED))
        return false;
    return lp_name_is_state(lost) || lp_class_is_modifier(in, pair, lost) ||
           (pair.old == in->old &&
            (look == LP_LOOK_CHANGED || lp_class_follows_a_name(in, pair.old, lost)));
}

static void check_lost_name(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair,
                            const char *lost)
{
    const char *attribute = condition->attribute;
    g_autoptr(GArray) gained = gained_names(in, pair, attribute);
    g_autofree char *words = chosen_part(lost);
    float sameness = 0;
    const name *successor = successor_among(in, pair, gained, attribute, words, &sameness);
    lp_inquiry_note(in, attribute, lost, successor ? successor->value : NULL);
    g_auto(lp_word_change) change =
        lp_word_change_of(in, words, successor ? successor->words : NULL);
    bool is_respelled = successor && change.shared && lp_change_keeps_words(&change);
    bool says_nothing = lp_name_says_nothing(attribute, lost);
    lp_look_change look = lp_compare_looks(in, pair);
    bool is_moot = went_with_the_rest(in, pair, attribute, lost, &change, look);
    in->replaced_name |= !says_nothing && !is_respelled && !(is_moot && in->use == LP_USE_READ) &&
                         lp_element_contains(pair.old, in->old);
    in->claim->belief = MIN(in->claim->belief, is_respelled ? 1 : renaming_belief);
    /* An element may get its name late, or have a stand-in whose name says so. */
    in->claim->looks_changed |=
        pair.old == in->old && !is_class(attribute) && !says_nothing &&
        (!successor || (change.shared && !change.lost->len && change.gained->len &&
                        !change.changes_only_in_front));

    in->claim->drops_class |= in->is_rebuilt && is_class(attribute) && sameness < LP_SAME_MEANING;
    const char *doubt = NULL;
    if (lp_state_changed(in, pair) && (is_class(attribute) || in->use != LP_USE_ACTION))
        lp_inquiry_object(in, "its state changed with the name that the locator asks for");
    else if (says_nothing && is_class(attribute) && look == LP_LOOK_CHANGED &&
             !lp_is_known_by_caption(in, pair))
        lp_inquiry_object(in, "its look changed with the class that the locator asks for");
    else if (lp_name_drops_shown_code(in, lost, successor ? successor->value : NULL))
        lp_inquiry_object(in, "the locator names a record that the page no longer shows");
    else if (says_nothing)
        return;
    else if (lp_name_follows_data(in, pair, &change) ||
             lp_name_has_other_number(in, pair, attribute, lost, &change))
        lp_inquiry_doubt(
            in, is_class(attribute) && !change.shared && !change.old_numbers->len && !in->old->row,
            "the locator names a number or a record that it no longer has");
    else if (is_moot)
        successor = sameness < LP_SAME_MEANING ? NULL : successor;
    else if (is_class(attribute) && !is_respelled &&
             is_still_a_class(in, pair, lost, successor, look))
        doubt = "the page still knows that class, so it is in another state";
    else if (!successor)
        doubt = objection_to_loss(in, pair, attribute, lost, look);
    else if (!lp_inquiry_clears(in, sameness, bar_for(in, pair, attribute, lost, &change, look)))
        doubt = "nothing shows that the new name means the same";
    if (doubt &&
        lp_inquiry_doubt(in, !may_have_told_state(in, pair, attribute, lost, &change, look), doubt))
        return;

    if (pair.old != in->old && !is_respelled && !is_moot && lp_element_contains(pair.old, in->old))
        lp_check_wording(in, pair);
    if (!successor || !*successor->words)
        return;
    bool is_one_token =
        is_class(successor->attribute) && (condition->sign == '~' || !is_class(attribute));
    lp_condition now = {.kind = LP_ASKS_NAME,
                        .attribute = successor->attribute,
                        .literal = successor->value,
                        .sign = is_one_token                     ? '~'
                                : is_class(successor->attribute) ? '*'
                                                                 : '='};
    bool is_only_a_handle = lp_is_known_by_caption(in, pair) && in->use == LP_USE_ACTION &&
                            !change.old_numbers->len &&
                            !(is_class(attribute) && lp_class_is_modifier(in, pair, lost));
    /* A number that names no record and has changed once will change again. */
    bool is_renumbered = change.new_numbers->len && change.old_numbers->len &&
                         !lp_words_overlap(change.old_numbers, change.new_numbers);
    lp_inquiry_keep(in, condition, now, pair.new,
                    !is_only_a_handle && !is_renumbered &&
                        !lp_name_says_nothing(successor->attribute, successor->value) &&
                        !is_generated(successor->value));
}

/* The locator wanted these classes and no more. One that the application had before is a state. */
static void check_gained_classes(lp_inquiry *in, const lp_condition *condition,
                                 lp_counterparts pair)
{
    const char *before = lp_old_attribute(in, pair.old, "class"),
               *after = lp_new_attribute(in, pair.new, "class");
    lp_inquiry_note(in, "class", before, after);
    bool is_state = lp_state_changed(in, pair) || (lp_compare_looks(in, pair) == LP_LOOK_CHANGED &&
                                                   !lp_is_known_by_caption(in, pair));
    g_auto(GStrv) classes = g_strsplit_set(after ? after : "", SPACES, -1);
    for (char **class = classes; *class; class ++)
        is_state |= **class && !lp_text_has_word(before, *class) &&
                    !lp_name_says_nothing("class", *class) &&
                    (lp_class_is_known(in->alignment->old, *class) ||
                     (in->use == LP_USE_PRESENCE && !lp_page_styles_class(in->new_page, *class)));
    if (is_state)
        lp_inquiry_object(in, "it has gained a class, so it is in another state");
    lp_condition now = *condition;
    now.literal = after;
    lp_inquiry_keep(in, condition, now, pair.new, after && !lp_is_known_by_caption(in, pair));
}

void lp_check_name(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair)
{
    const char *before = lp_old_attribute(in, pair.old, condition->attribute);
    if (!is_class(condition->attribute) || !before || !condition->literal) {
        check_lost_name(in, condition, pair,
                        before && *before    ? before
                        : condition->literal ? condition->literal
                                             : condition->attribute);
        return;
    }
    bool has_lost = false;
    g_auto(GStrv) classes = g_strsplit_set(before, SPACES, -1);
    for (char **class = classes; *class; class ++) {
        bool is_asked =
            lp_text_has_word(condition->literal, *class) || lp_condition_accepts(condition, *class);
        if (**class && is_asked &&
            !lp_text_has_word(lp_new_attribute(in, pair.new, "class"), *class)) {
            check_lost_name(in, condition, pair, *class);
            has_lost = true;
        } else if (**class && is_asked) {
            lp_condition now = {
                .kind = LP_ASKS_NAME, .attribute = "class", .literal = *class, .sign = '~'};
            lp_inquiry_keep(in, &now, now, pair.new, !lp_name_says_nothing("class", *class));
        }
    }
    if (!has_lost)
        check_gained_classes(in, condition, pair);
}

void lp_check_tag(lp_inquiry *in, lp_counterparts pair)
{
    const char *before = in->old_page->nodes[pair.old->node].tag,
               *after = in->new_page->nodes[pair.new->node].tag;
    if (!strchr(before, '-') || lp_text_equal(before, after) || lp_is_known_by_caption(in, pair))
        return;
    lp_inquiry_note(in, "tag", before, after);
    in->replaced_name = true;
    g_auto(lp_word_change) change = lp_word_change_of(in, before, after);
    if (lp_change_swaps_words(&change) &&
        !lp_inquiry_clears(in, lp_identifiers_sameness(before, after), LP_BAR_SAME))
        lp_inquiry_doubt(in, true, "nothing shows that the new tag means the same");
}
