/* Tells a mere rewording from a change of meaning. Numbers are checked in every language. Opposites
 * come from opposites.txt. A word that common_words.txt lacks may be a name, so in other languages
 * than English most rewordings count as changed names. */
#ifndef LP_TEXT_WORDING_CHANGE_H
#define LP_TEXT_WORDING_CHANGE_H

#include "text/phrase.h"

typedef enum {
    LP_SAME_WORDS, /* but for case and punctuation */
    LP_REWORDED,
    LP_QUALIFIED, /* it gained or lost a word such as "all" or "later" */
    LP_NAME_CHANGED,
    LP_NUMBER_CHANGED,
    LP_SENSE_CHANGED,
} lp_text_change;

/* The gravest change between two texts as a reader sees them. */
lp_text_change lp_wording_change(const char *old_text, const char *new_text);

/* Whether the phrases take different sides of a choice, or one word negates the other. */
bool lp_wording_opposes(const lp_phrase *a, const lp_phrase *b);

/* Whether a field's label asks for a value a second time, as "Confirm email" does. */
bool lp_wording_repeats(const lp_phrase *label);

/* -1 if they oppose, 1 if they use different words for the same thing, and otherwise 0. */
int lp_wording_agreement(const lp_phrase *a, const lp_phrase *b);

#endif
