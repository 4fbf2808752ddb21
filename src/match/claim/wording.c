/* Changed wording, in any language, is refused unless there is evidence of the same meaning: the
 * caption model's, or an identifier or address that was kept. */
#include "base/text.h"
#include "match/claim/inquiry.h"
#include "meaning/captions.h"
#include "page/accessibility.h"

enum { MAX_TEXT_BYTES = 4000, MOST_CAPTION_RUNS = 3 };

static bool is_block(const lp_element *element)
{
    return !element->control && !element->label && element->role != LP_ROLE_HEADING &&
           element->end_run - element->first_run > 1 && element->size > MOST_CAPTION_RUNS;
}

char *lp_wording_of(const lp_profile *profile, const lp_element *element)
{
    const lp_element *speaker = element->control ? element->control : element;
    for (const lp_element *at = element + 1;
         speaker == element && !element->control && at < element + element->size; at++)
        if (at->role == LP_ROLE_HEADING && at->first_run <= element->first_run + 1)
            speaker = at;
    const lp_phrase *name = speaker->traits[LP_NAME];
    if (!name || is_block(speaker))
        return NULL;
    /* The profile chose which text names it, and the page has that text's own spelling. */
    char *spellings[] = {lp_page_text(profile->page,
                                      (speaker->label ? speaker->label : speaker)->node,
                                      MAX_TEXT_BYTES),
                         lp_element_name(profile->page, speaker->node), g_strdup(name->text)};
    char *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (!found &&
            (i + 1 == G_N_ELEMENTS(spellings) ||
             lp_lexicon_text(profile->lexicon, spellings[i], strlen(spellings[i])) == name))
            found = spellings[i];
        else
            g_free(spellings[i]);
    return found;
}

/* The digits, with the signs and units that give them their value. */
static char *numbers_in(const char *text)
{
    GString *numbers = g_string_new(NULL);
    gunichar last = ' ';
    bool has_digit = false;
    for (; *text; last = g_utf8_get_char(text), text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text), next = g_utf8_get_char(g_utf8_next_char(text));
        bool is_sign =
            (letter == '-' || letter == 0x2212) && !g_unichar_isalnum(last) &&
            (g_unichar_isdigit(next) || g_unichar_type(next) == G_UNICODE_CURRENCY_SYMBOL);
        has_digit |= g_unichar_isdigit(letter);
        if (g_unichar_isdigit(letter) || is_sign || letter == '%' ||
            g_unichar_type(letter) == G_UNICODE_CURRENCY_SYMBOL)
            g_string_append_unichar(numbers, letter);
        if (g_unichar_isdigit(letter) && !g_unichar_isdigit(next))
            g_string_append_c(numbers, ' ');
    }
    if (!has_digit)
        g_string_truncate(numbers, 0);
    return g_string_free(numbers, false);
}

static bool have_same_numbers(const char *before, const char *after)
{
    g_autofree char *old = numbers_in(before), *new = numbers_in(after);
    return lp_text_equal(old, new);
}

/* The number in "Inbox (3)" counts things, and names none. */
static bool names_a_number(const char *text)
{
    const char *digit = strpbrk(text, G_CSET_DIGITS);
    return digit && !(digit > text && digit[-1] == '(');
}

static void note_wording(lp_inquiry *in, const char *before, const char *after)
{
    g_autofree char *old = before && *before ? g_strdup_printf("\"%s\"", before) : NULL,
                    *new = after &&*after ? g_strdup_printf("\"%s\"", after) : NULL;
    lp_inquiry_note(in, "wording", old, new);
}

static bool is_sole_submit(const lp_element *button, const lp_page *page)
{
    if (!button->submits)
        return false;
    const lp_element *form = button;
    while (form && !lp_text_equal(page->nodes[form->node].tag, "form"))
        form = form->parent;
    int submits = 0, fields = 0;
    for (int i = 0; form && i < form->size; i++) {
        submits += form[i].submits;
        fields += lp_role_is_field(form[i].role);
    }
    return submits == 1 && fields > 0;
}

/* As from "Signed in as Ann" to "Signed in as Bob": one frame with another value in it. */
static bool swaps_a_word(const lp_inquiry *in, const char *before, const char *after)
{
    g_auto(lp_word_change) change = lp_word_change_of(in, before, after);
    return lp_change_swaps_words(&change);
}

/* Such a query is more often for tracking than for choosing. */
static bool only_gained_or_lost_query(lp_counterparts link)
{
    const lp_phrase *const *old = link.old->traits, *const *new = link.new->traits;
    return link.old->role == LP_ROLE_LINK && old[LP_PATH] && old[LP_PATH] == new[LP_PATH] &&
           (old[LP_HREF] == old[LP_PATH]) != (new[LP_HREF] == new[LP_PATH]);
}

/* `is_asked`: the locator rested on the wording, or on a name that changed with it. */
static lp_bar bar_for(const lp_inquiry *in, lp_counterparts pair, const char *before,
                      const char *after, bool is_asked)
{
    pair = lp_controls_of(pair);
    bool keeps_address =
        pair.old->role == LP_ROLE_LINK && lp_keeps_identifier(in, pair, LP_HREF, LP_HREF);
    /* A radio button's name is its group's. */
    bool keeps_name = lp_keeps_identifier(in, pair, LP_TEST_ID,
                                          pair.old->role == LP_ROLE_RADIO ? LP_ID : LP_FIELD);
    if (lp_role_is_field(pair.old->role) && in->use == LP_USE_ACTION &&
        (keeps_name ||
         (lp_keeps_identifier(in, pair, LP_CLASS, LP_CLASS) && !swaps_a_word(in, before, after))))
        return LP_BAR_NONE;
    if (!is_asked && (keeps_address || keeps_name || only_gained_or_lost_query(pair)))
        return LP_BAR_NONE;
    /* Its id has no new word, or the click leads where it led. The caption only says more or less.
     */
    const lp_phrase *old = pair.old->traits[LP_NAME], *new = pair.new->traits[LP_NAME];
    if (!is_asked && lp_phrase_holds(new, old) &&
        lp_phrase_holds(pair.old->traits[LP_ID], pair.new->traits[LP_ID]))
        return LP_BAR_NONE;
    const lp_phrase *new_id = pair.new->traits[LP_ID];
    if (in->use == LP_USE_ACTION && in->replaced_name && new_id &&
        (new_id->word_count > 2 || lp_keeps_identifier(in, pair, LP_ID, LP_ID)) &&
        lp_phrase_holds(new, old) && lp_phrase_holds(pair.old->traits[LP_ID], new_id))
        return LP_BAR_NONE;
    if (keeps_address && in->use == LP_USE_ACTION &&
        ((old && !old->has_letter && !old->has_digit) || lp_phrase_holds(old, new) ||
         lp_phrase_holds(new, old)))
        return LP_BAR_NONE;
    if (keeps_address && !swaps_a_word(in, before, after))
        return in->use == LP_USE_PRESENCE ? LP_BAR_LIKELY : LP_BAR_NOT_OTHER;
    if (!in->replaced_name && is_sole_submit(pair.old, in->old_page) &&
        is_sole_submit(pair.new, in->new_page))
        return LP_BAR_LIKELY;
    if (!is_asked && pair.old->role == LP_ROLE_LINK)
        return lp_phrase_spelling(pair.old->traits[LP_PATH], pair.new->traits[LP_PATH]) > 0.5F &&
                       !swaps_a_word(in, before, after)
                   ? LP_BAR_NONE
                   : LP_BAR_NOT_OTHER;
    bool is_assertion =
        is_asked && !pair.old->control && !pair.old->label && in->use != LP_USE_ACTION;
    return is_assertion ? LP_BAR_SURELY_SAME : LP_BAR_SAME;
}

/* As "email" is in a mail program: the old page had the word in several captions, or in the
 * control's own names. */
static bool is_topic(const lp_inquiry *in, const char *word)
{
    const lp_profile *page = in->alignment->old;
    const lp_phrase *phrase = lp_lexicon_code(in->alignment->lexicon, word), *first = NULL;
    for (lp_trait trait = LP_TEST_ID; trait <= LP_HINT; trait++)
        if (lp_phrase_senses_kept(phrase, in->old->control->traits[trait]) == 1)
            return true;
    for (const lp_element *at = page->elements; at < page->elements + page->count; at++) {
        const lp_phrase *name = at->control == at ? at->traits[LP_NAME] : NULL;
        if (!(lp_phrase_senses_kept(phrase, name) == 1) || name == first)
            continue;
        if (first)
            return true;
        first = name;
    }
    return false;
}

/* Captions are trimmed and filled out when a page is built anew. The model cannot vouch for that,
 * so it counts only for an action, which what follows will confirm, and with no second reading. */
static bool was_trimmed_or_filled_out(const lp_inquiry *in, lp_counterparts pair,
                                      const lp_word_change *change)
{
    pair = lp_controls_of(pair);
    if (!in->is_rebuilt || in->use != LP_USE_ACTION || !pair.old->control ||
        pair.old != in->old->control || !change->shared || lp_change_swaps_words(change))
        return false;
    const lp_phrase *before = pair.old->traits[LP_NAME], *after = pair.new->traits[LP_NAME];
    if (change->gained->len && !lp_role_is_field(pair.old->role) &&
        (change->gained->len > 1 || !is_topic(in, change->gained->pdata[0]) || !before || !after ||
         !strstr(after->text, before->text)))
        return false;
    const lp_profile *page = in->alignment->new;
    for (const lp_element *at = page->elements; at < page->elements + page->count; at++)
        if (at->control == at && at != pair.new && !at->is_hidden &&lp_roles_agree(at, pair.new) &&
            at->traits[LP_NAME] != pair.new->traits[LP_NAME] &&
            lp_phrase_holds(at->traits[LP_NAME], before) &&
            !lp_new_pairing(in->alignment, at)->partner)
            return false;
    return true;
}

static bool is_one_of_a_list(const lp_element *element)
{
    return element->unit->has_fellow ||
           (element->row && element->row->has_fellow &&
            element->traits[LP_NAME] == element->row->traits[LP_ROW_KEY]);
}

/* Only the caption of what is acted on may be tried, and never what could be a record's name. It
 * may be another action, so it must send nothing that the recorded one would not have: that sent
 * nothing, or this is a field, a link to the same place, or the one way to send its form. */
static bool may_try_caption(const lp_inquiry *in, lp_counterparts pair,
                            const lp_word_change *change)
{
    lp_counterparts target = lp_controls_of((lp_counterparts){in->old, in->new});
    bool is_used =
        in->use == LP_USE_ACTION || (in->use == LP_USE_READ && lp_role_is_field(target.old->role));
    if (!is_used || !(pair.old == in->old->label || lp_element_overlaps(pair.old, target.old)))
        return false;
    if (lp_role_is_field(target.old->role) && target.old->role != LP_ROLE_CHECKBOX &&
        target.old->role != LP_ROLE_RADIO)
        return true;
    if (is_one_of_a_list(target.old) && (!change->shared || lp_change_swaps_words(change)))
        return false;
    if (target.new->submits)
        return is_sole_submit(target.old, in->old_page) && is_sole_submit(target.new, in->new_page);
    const lp_phrase *path = target.new->traits[LP_PATH];
    return path ? path == target.old->traits[LP_PATH] : in->trial == LP_STEPS_FOLLOW;
}

static void judge(lp_inquiry *in, lp_counterparts pair, const char *before, const char *after,
                  lp_bar bar)
{
    g_autofree char *icon =
        *after ? NULL : lp_icon_of(in->alignment->new, lp_controls_of(pair).new);
    float sameness = icon ? 0 : lp_captions_sameness(before, after);
    g_auto(GStrv) icon_names = g_strsplit(icon ? icon : "", " ", -1);
    for (char **name = icon_names; *name; name++)
        sameness = MAX(sameness, lp_identifiers_sameness(before, *name));
    in->claim->looks_changed |= sameness < 1;
    g_auto(lp_word_change) change = lp_word_change_of(in, before, after);
    bool is_caption = pair.old->control || pair.old->label || pair.old->role == LP_ROLE_LABEL;
    bool is_one_swap = change.has_look_alike && change.lost->len == 1 && change.gained->len == 1;
    if (is_one_swap && (bar != LP_BAR_NONE || pair.old->role == LP_ROLE_BUTTON)) {
        bar = LP_BAR_SURELY_SAME;
        sameness = is_caption ? sameness : 0;
    }
    if (!icon && bar != LP_BAR_NONE && was_trimmed_or_filled_out(in, pair, &change)) {
        bar = LP_BAR_NOT_OTHER;
        sameness = MAX(sameness, LP_SURELY_OTHER_MEANING);
    }
    if (!icon && lp_text_is_broken(after) && !lp_text_is_broken(before))
        lp_inquiry_object(in, "its text is broken");
    else if (!icon && bar != LP_BAR_NONE && lp_captions_differ_in_language(before, after))
        lp_inquiry_object(in, "its text is in another language");
    else if (!lp_inquiry_clears(in, sameness, bar))
        in->claim->is_reworded |= lp_inquiry_doubt(
            in,
            !is_one_swap &&
                (in->is_rebuilt || icon || (change.shared && !lp_change_swaps_words(&change)) ||
                 sameness >= LP_SURELY_OTHER_MEANING) &&
                may_try_caption(in, pair, &change),
            icon ? "its text is gone, and no icon says the same"
                 : "nothing shows that its meaning is the same");
}

/* A locator may test the text of a whole row or card. The change is in the least part that had it.
 */
static const lp_element *innermost_holder(lp_inquiry *in, const lp_condition *condition,
                                          const lp_element *old)
{
    for (const lp_element *at = old + 1;
         !old->control && !condition->attribute && at < old + old->size;)
        if (at->unit != old->unit &&
            lp_condition_holds(condition, in->old_page, at->node, &in->budget))
            old = at++;
        else
            at += at->unit == old->unit ? 1 : at->size;
    return old;
}

static char *asked_text(lp_inquiry *in, const lp_condition *condition, const lp_element *old,
                        bool *is_name)
{
    const char *value =
        condition->attribute ? lp_old_attribute(in, old, condition->attribute) : NULL;
    g_autofree char *text = condition->attribute
                                ? g_strdup(value)
                                : lp_page_text(in->old_page, old->node, MAX_TEXT_BYTES);
    *is_name = !condition->attribute && !lp_condition_accepts(condition, text);
    return *is_name ? lp_element_name(in->old_page, old->node) : g_steal_pointer(&text);
}

/* The same text may have moved, as from a button's value to its content, or to its title. */
static char *present_text(const lp_inquiry *in, const lp_condition *condition,
                          const lp_element *new, const char *before, bool is_name,
                          const char **attribute)
{
    static const char *const hints[] = {"aria-label", "title", "alt", "placeholder"};
    const char *value =
        condition->attribute ? lp_new_attribute(in, new, condition->attribute) : NULL;
    *attribute = condition->attribute;
    if (value)
        return g_strdup(value);
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++)
        if (condition->attribute &&
            lp_text_equal(lp_new_attribute(in, new, *attribute = hints[i]), before))
            return g_strdup(before);
    *attribute = NULL;
    g_autofree char *text = is_name ? NULL : lp_page_text(in->new_page, new->node, MAX_TEXT_BYTES);
    if (text && *text)
        return g_steal_pointer(&text);
    char *name = lp_element_name(in->new_page, new->node);
    for (size_t i = 0; i < G_N_ELEMENTS(hints) && !*attribute; i++)
        *attribute = lp_text_equal(lp_new_attribute(in, new, hints[i]), name) ? hints[i] : NULL;
    return name;
}

/* A control that lost its hidden label is now named by the caption that it had all along. */
static bool only_lost_its_label(const lp_inquiry *in, lp_counterparts pair)
{
    const lp_phrase *words = pair.old->traits[LP_WORDS];
    return in->use == LP_USE_ACTION && words && words->has_letter &&
           words == pair.new->traits[LP_WORDS] && pair.old->traits[LP_HINT] &&
           !pair.new->traits[LP_HINT] && pair.new->twin_count == 1;
}

/* A record's link that now takes in its whole card still leads to that record, and still names it.
 */
static bool became_a_card(const lp_inquiry *in, lp_counterparts pair)
{
    pair = lp_controls_of(pair);
    return in->is_rebuilt && pair.old->role == LP_ROLE_LINK &&
           lp_keeps_identifier(in, pair, LP_HREF, LP_HREF) &&
           pair.new->end_run - pair.new->first_run >
               pair.old->end_run - pair.old->first_run &&lp_phrase_holds(pair.new->traits[LP_NAME],
                                                                         pair.old->traits[LP_NAME]);
}

void lp_check_text(lp_inquiry *in, const lp_condition *condition, lp_counterparts pair)
{
    const lp_element *inner = innermost_holder(in, condition, pair.old);
    const lp_element *partner = lp_old_pairing(in->alignment, inner)->partner;
    if (inner != pair.old && partner && lp_element_contains(pair.new, partner))
        pair = (lp_counterparts){inner, partner};
    bool is_name;
    g_autofree char *before = asked_text(in, condition, pair.old, &is_name);
    if (lp_text_equal(condition->attribute, "value") && pair.old->role != LP_ROLE_BUTTON) {
        lp_check_value(in, condition, pair);
        return;
    }
    const char *attribute;
    g_autofree char *after = present_text(in, condition, pair.new, before, is_name, &attribute);
    note_wording(in, before, after);
    const lp_element *row = pair.old->row;
    bool is_record_key = row && row->has_fellow && !pair.old->control && !in->old->label &&
                         pair.old->traits[LP_NAME] == row->traits[LP_ROW_KEY] &&
                         pair.old != in->old;
    if (!before || (strstr(before, LP_MASK) && !lp_text_equal(before, after)))
        lp_inquiry_object(in, "the text that the locator asks for was not recorded");
    else if (only_lost_its_label(in, pair) || became_a_card(in, pair))
        in->claim->belief = MIN(in->claim->belief, 0.99F);
    else if (!have_same_numbers(before, after) && (*after || !pair.old->control))
        lp_inquiry_object(in,
                          lp_text_is_broken(after)
                              ? "its text is broken"
                              : "the locator asks for text in which a number or its unit changed");
    else if ((is_record_key || pair.old->role == LP_ROLE_CELL) &&
             lp_captions_sameness(before, after) < 1)
        lp_inquiry_object(in, "the locator asks for a record with another name");
    else
        judge(in, pair, before, after,
              bar_for(in, pair.old == in->old->label ? (lp_counterparts){in->old, in->new} : pair,
                      before, after, true));
    lp_condition now = {LP_ASKS_TEXT, attribute, after, .sign = '='};
    if (before && became_a_card(in, pair))
        now = (lp_condition){LP_ASKS_TEXT, attribute, before, .sign = '*'};
    if (*after)
        lp_inquiry_keep(in, condition, now, pair.new, true);
}

/* It says all that the element says from which the search started, so the test has chosen it. */
static bool fills_its_scope(const lp_profile *profile, const lp_element *element)
{
    const lp_element *scope = profile->elements;
    return scope->node != LP_ROOT && element->end_run - element->first_run >= MOST_CAPTION_RUNS &&
           element->end_run - element->first_run == scope->end_run - scope->first_run;
}

void lp_check_wording(lp_inquiry *in, lp_counterparts pair)
{
    /* A card that is one large link is known by the text that the locator asks for. */
    bool is_card = in->has_asked_text && pair.old->end_run - pair.old->first_run >=
                                             (pair.old->control ? MOST_CAPTION_RUNS : 2);
    is_card |= in->use == LP_USE_ACTION && fills_its_scope(in->alignment->old, pair.old) &&
               fills_its_scope(in->alignment->new, pair.new);
    bool is_unknown = lp_is_in_editor(pair.new) && !pair.old->control && in->use != LP_USE_PRESENCE;
    if (is_card || became_a_card(in, pair) || is_unknown ||
        (lp_draws_same_glyph(in, pair) && !pair.old->traits[LP_NAME]))
        return;
    g_autofree char *before = lp_wording_of(in->alignment->old, pair.old),
                    *found = before ? lp_wording_of(in->alignment->new, pair.new) : NULL;
    const char *after = found ? found : "";
    if (!before || lp_text_equal(before, after) || (!found && is_block(pair.new)))
        return;
    note_wording(in, before, after);
    bool is_target = pair.old == in->old, is_asked = in->replaced_name || !is_target;
    bool is_control = pair.old->control || pair.old->label;
    lp_bar bar = bar_for(in, pair, before, after, is_asked);
    /* A test that reads a text checks it by itself. A field may have lost a label that no one saw.
     */
    if ((!is_control && !is_asked && in->use != LP_USE_PRESENCE && in->use != LP_USE_ACTION) ||
        (!found && lp_role_is_field(pair.old->role)))
        bar = LP_BAR_NONE;
    else if (!is_control && is_asked)
        bar = is_target ? LP_BAR_SAME : LP_BAR_NOT_OTHER;
    bool is_value =
        !is_control && is_target && in->use != LP_USE_PRESENCE && in->use != LP_USE_ACTION;
    bool numbers_differ = !have_same_numbers(before, after);
    in->claim->looks_changed |= numbers_differ;
    if (bar != LP_BAR_NONE && !is_value && numbers_differ && names_a_number(before) &&
        names_a_number(after))
        lp_inquiry_object(in, "it has another number");
    else if (!(is_value && strpbrk(after, G_CSET_DIGITS) && pair.old->traits[LP_NAME] &&
               !pair.old->traits[LP_NAME]->has_letter))
        judge(in, pair, before, after, bar);
}
