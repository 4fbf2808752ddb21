/* Whether a name that changed was built from a record's data, as in "buy-17" and "report-leo". */
#include "base/pattern.h"
#include "base/text.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"
#include "text/words.h"

enum { SHORTEST_CODE = 3 };

static bool shows(const lp_profile *profile, const lp_element *part, const lp_phrase *word)
{
    for (int run = part->first_run; word && run < part->end_run; run++)
        if (lp_phrase_holds(profile->runs->pdata[run], word) ||
            (word->has_letter && lp_phrase_senses_kept(word, profile->runs->pdata[run]) == 1))
            return true;
    return false;
}

/* One of the words that a row, or else the page, shows outside the element, and the other does not.
 */
static const lp_phrase *shown_only_by(const lp_inquiry *in, const GPtrArray *words,
                                      const lp_profile *profile, const lp_element *element,
                                      const lp_profile *other_profile, const lp_element *other)
{
    for (guint i = 0; i < words->len; i++) {
        const lp_phrase *word = lp_lexicon_code(in->alignment->lexicon, words->pdata[i]);
        bool is_of_row = element->row && other->row && shows(profile, element->row, word) &&
                         !shows(other_profile, other->row, word);
        if ((is_of_row || (shows(profile, profile->elements, word) &&
                           !shows(other_profile, other_profile->elements, word))) &&
            !(word->has_letter && (element->control || element->label) &&
              lp_phrase_senses_kept(word, element->traits[LP_NAME]) == 1))
            return word;
    }
    return NULL;
}

/* Whether each text of the old page that lacks the word is still shown. */
static bool keeps_other_texts(const lp_inquiry *in, const lp_phrase *word)
{
    const GPtrArray *before = in->alignment->old->runs, *after = in->alignment->new->runs;
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < after->len; i++)
        g_hash_table_add(shown, after->pdata[i]);
    for (guint i = 0; i < before->len; i++)
        if (!g_hash_table_contains(shown, before->pdata[i]) &&
            lp_phrase_senses_kept(word, before->pdata[i]) != 1)
            return false;
    return true;
}

/* As "people" is of /people. A record's address has its kind in front. */
static bool is_top_route(const lp_profile *profile, const lp_phrase *word)
{
    const char *path = profile->page->url + (*profile->page->url == '/');
    g_autofree char *segment = g_strndup(path, strcspn(path, "/?#"));
    return lp_phrase_senses_kept(word, lp_lexicon_code(profile->lexicon, segment)) == 1;
}

bool lp_name_follows_data(lp_inquiry *in, lp_counterparts pair, const lp_word_change *change)
{
    const lp_profile *old = in->alignment->old, *new = in->alignment->new;
    if (!lp_words_overlap(change->old_numbers, change->new_numbers) &&
        shown_only_by(in, change->old_numbers, old, pair.old, new, pair.new))
        return true;
    const lp_phrase *before = shown_only_by(in, change->lost, old, pair.old, new, pair.new);
    const lp_phrase *after =
        before ? shown_only_by(in, change->gained, new, pair.new, old, pair.old) : NULL;
    if (!after)
        return false;
    /* A heading that changed alone is a page's name. A record would bring other data with it. */
    bool is_title = lp_phrase_senses_kept(before, pair.old->traits[LP_HEADING]) == 1 &&
                    keeps_other_texts(in, before);
    if (is_title && is_top_route(old, before) && is_top_route(new, after))
        return false;
    return !lp_inquiry_clears(in, lp_captions_sameness(before->text, after->text),
                              is_title || shows(old, pair.old, before) ? LP_BAR_NOT_OTHER
                                                                       : LP_BAR_SURELY_SAME);
}

bool lp_name_drops_shown_code(const lp_inquiry *in, const char *before, const char *after)
{
    const lp_profile *old = in->alignment->old;
    const lp_phrase *kept = after ? lp_lexicon_text(old->lexicon, after, strlen(after)) : NULL;
    lp_text_word word = lp_words_of(before, strlen(before), LP_SPLIT_TEXT);
    while (lp_word_next(&word)) {
        const lp_phrase *code = lp_lexicon_text(old->lexicon, word.folded, word.length);
        if (code && code->has_digit && word.length >= SHORTEST_CODE &&
            !lp_phrase_holds(kept, code) && shows(old, old->elements, code) &&
            !shows(in->alignment->new, in->alignment->new->elements, code))
            return true;
    }
    return false;
}

/* Whether an element with another number was renumbered too, and still reads as it did. */
static bool others_were_renumbered(const lp_inquiry *in, lp_counterparts pair,
                                   const char *attribute, const lp_word_change *own)
{
    const lp_profile *old = in->alignment->old;
    for (const lp_element *at = old->elements + 1; at < old->elements + old->count; at++) {
        const lp_element *partner = lp_old_pairing(in->alignment, at)->partner;
        const char *before = lp_old_attribute(in, at, attribute);
        if (!before || !partner || lp_element_overlaps(at, pair.old) ||
            at->traits[LP_NAME] != partner->traits[LP_NAME] ||
            at->traits[LP_ROW_KEY] != partner->traits[LP_ROW_KEY])
            continue;
        g_auto(lp_word_change) change =
            lp_word_change_of(in, before, lp_new_attribute(in, partner, attribute));
        if (change.old_numbers->len && change.new_numbers->len &&
            !lp_words_overlap(change.old_numbers, change.new_numbers) &&
            !lp_words_overlap(change.old_numbers, own->old_numbers))
            return true;
    }
    return false;
}

/* As in "buy-17" and "row3", and not in "btn_7Qx". */
static bool ends_a_word_with_a_number(const char *value)
{
    static lp_pattern number = {.text =
                                    "(^|[^A-Za-z0-9]|[a-z]{2})\\d+($|[^A-Za-z0-9]|[A-Z][a-z]{2})"};
    return lp_pattern_finds(&number, value);
}

/* A field with a label of its own is no record. */
bool lp_name_has_other_number(lp_inquiry *in, lp_counterparts pair, const char *attribute,
                              const char *name, const lp_word_change *change)
{
    g_autofree char *before = lp_words_join(change->old_numbers),
                    *after = lp_words_join(change->new_numbers);
    if (!ends_a_word_with_a_number(name) || !*before || !*after || lp_text_equal(before, after) ||
        (!change->shared && change->lost->len))
        return false;
    bool is_labelled_field =
        lp_role_is_field(pair.old->role) && pair.old->traits[LP_NAME] && pair.old->twin_count == 1;
    return !is_labelled_field && (lp_text_equal(attribute, "class") ||
                                  !others_were_renumbered(in, pair, attribute, change));
}
