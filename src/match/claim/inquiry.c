#include "match/claim/inquiry.h"

#include "base/text.h"
#include "meaning/captions.h"

enum { SHOWN_CHARACTERS = 60, MOST_LINKS_TO_ONE_PAGE = 6, LONGEST_AFFIX = 3 };

static char *shown(const char *value)
{
    return !value   ? g_strdup("none")
           : *value ? lp_text_printable(value, SHOWN_CHARACTERS)
                    : g_strdup("\"\"");
}

void lp_inquiry_note(lp_inquiry *in, const char *label, const char *before, const char *after)
{
    GString *differences = in->claim->differences;
    g_autofree char *from = shown(before), *to = shown(after);
    g_autofree char *line = g_strdup_printf("%s: %s → %s", label, from, to);
    if (g_strcmp0(before, after) != 0 && !strstr(differences->str, line))
        g_string_append_printf(differences, "%s%s", differences->len ? "; " : "", line);
}

void lp_inquiry_object(lp_inquiry *in, const char *objection)
{
    if (!in->claim->objection)
        in->claim->objection = objection;
}

bool lp_inquiry_doubt(lp_inquiry *in, bool may_be_tried, const char *doubt)
{
    static const float belief_in_doubt = 0.7F;
    if (!may_be_tried || !in->trial) {
        lp_inquiry_object(in, doubt);
        return false;
    }
    in->claim->doubt = in->claim->doubt ? in->claim->doubt : doubt;
    in->claim->belief = MIN(in->claim->belief, belief_in_doubt);
    return true;
}

bool lp_inquiry_clears(lp_inquiry *in, float sameness, lp_bar bar)
{
    static const float least[] = {0, LP_SURELY_OTHER_MEANING, 0.5F, LP_SAME_MEANING,
                                  LP_SURELY_SAME_MEANING};
    /* A bar is low because other evidence has raised the odds; by this much. */
    static const float prior_odds[] = {1000, 30, 10, 2, 1};
    if (sameness < least[bar])
        return false;
    float same = prior_odds[bar] * MAX(sameness, LP_SURELY_OTHER_MEANING);
    in->claim->belief = MIN(in->claim->belief, same / (same + 1 - sameness));
    return true;
}

void lp_inquiry_keep(lp_inquiry *in, const lp_condition *was, lp_condition now,
                     const lp_element *subject, bool is_claim)
{
    /* Between text and an attribute, the locator changes by more than a word. */
    bool is_alike = !was->attribute == !now.attribute;
    now.is_alternative = false;
    lp_kept_conditions_add(in->claim->kept,
                           (lp_kept_condition){now, is_alike ? was->attribute : NULL,
                                               is_alike ? was->literal : NULL, subject->node,
                                               is_claim, was->sign});
}

/* A label has its field's name too, and is no rival for it. Nor is a field of a form that is
 * closed. */
static int count_holders(const lp_profile *profile, const lp_element *element, lp_trait trait)
{
    int count = lp_profile_holders(profile, trait, element->traits[trait]);
    for (int i = 1; trait == LP_FIELD && count > 1 && i < profile->count; i++) {
        const lp_element *other = &profile->elements[i];
        count -= other->traits[trait] == element->traits[trait] &&
                 ((other->role == LP_ROLE_LABEL) != (element->role == LP_ROLE_LABEL) ||
                  (other->is_hidden && !element->is_hidden));
    }
    return count;
}

bool lp_keeps_identifier(const lp_inquiry *in, lp_counterparts pair, lp_trait first, lp_trait last)
{
    for (lp_trait trait = first; trait <= last; trait++)
        if (pair.old->traits[trait] && pair.old->traits[trait] == pair.new->traits[trait] &&
            MAX(count_holders(in->alignment->old, pair.old, trait),
                count_holders(in->alignment->new, pair.new, trait)) <=
                (trait == LP_HREF ? MOST_LINKS_TO_ONE_PAGE : 1))
            return true;
    return false;
}

bool lp_words_include(const GPtrArray *words, const char *word)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)words, word, g_str_equal, NULL);
}

bool lp_words_overlap(const GPtrArray *a, const GPtrArray *b)
{
    for (guint i = 0; i < a->len; i++)
        if (lp_words_include(b, a->pdata[i]))
            return true;
    return false;
}

char *lp_words_join(const GPtrArray *words)
{
    return words->len ? g_strjoinv(" ", (char **)words->pdata) : g_strdup("");
}

static GPtrArray *words_new(void)
{
    return g_ptr_array_new_null_terminated(4, g_free, true);
}

/* Sorts the words of `own` into `numbers` and those that `other` lacks. Returns how many it has. */
static int sort_words(const lp_inquiry *in, const lp_phrase *own, const lp_phrase *other,
                      GPtrArray *lacking, GPtrArray *numbers, bool *only_in_front)
{
    g_auto(GStrv) words = g_strsplit(own ? own->text : "", " ", -1);
    int shared = 0;
    for (char **word = words; *word; word++) {
        const lp_phrase *phrase = lp_lexicon_code(in->alignment->lexicon, *word);
        if (g_ascii_isdigit(**word)) {
            g_ptr_array_add(numbers, g_strdup(*word));
        } else if (lp_phrase_holds(other, phrase) || lp_phrase_senses_kept(phrase, other) == 1) {
            shared++;
        } else {
            g_ptr_array_add(lacking, g_strdup(*word));
            *only_in_front &= !shared;
        }
    }
    return shared;
}

static bool are_look_alikes(const char *a, const char *b)
{
    glong lengths[] = {g_utf8_strlen(a, -1), g_utf8_strlen(b, -1)}, start = 0;
    bool is_prefixed = g_str_has_suffix(a, b) || g_str_has_suffix(b, a);
    for (; *a && g_utf8_get_char(a) == g_utf8_get_char(b); start++) {
        a = g_utf8_next_char(a);
        b = g_utf8_next_char(b);
    }
    glong shared = is_prefixed ? MIN(lengths[0], lengths[1]) : start;
    return shared >= 2 && shared + LONGEST_AFFIX >= MAX(lengths[0], lengths[1]) &&
           2 * shared >= MAX(lengths[0], lengths[1]);
}

lp_word_change lp_word_change_of(const lp_inquiry *in, const char *before, const char *after)
{
    const lp_phrase *old = lp_lexicon_code(in->alignment->lexicon, before),
                    *new = lp_lexicon_code(in->alignment->lexicon, after);
    lp_word_change change = {words_new(), words_new(), words_new(), words_new(), 0, true, false};
    change.shared =
        sort_words(in, old, new, change.lost, change.old_numbers, &change.changes_only_in_front);
    sort_words(in, new, old, change.gained, change.new_numbers, &change.changes_only_in_front);
    change.changes_only_in_front &= change.shared > 0;
    for (guint i = 0; i < change.lost->len; i++)
        for (guint k = 0; k < change.gained->len; k++)
            change.has_look_alike |=
                are_look_alikes(change.lost->pdata[i], change.gained->pdata[k]);
    return change;
}

void lp_word_change_clear(lp_word_change *change)
{
    g_ptr_array_unref(change->lost);
    g_ptr_array_unref(change->gained);
    g_ptr_array_unref(change->old_numbers);
    g_ptr_array_unref(change->new_numbers);
}
