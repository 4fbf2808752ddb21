/* Whether two captions, or two names in code, mean the same. See docs/captions.md.
 *
 * A small built-in model answers. Any thread may call at any time; there is no set-up and no I/O.
 * A sameness is symmetric, and is the probability of the same meaning at even prior odds. It is
 * evidence, not proof. Texts are never NULL. */
#ifndef LP_MEANING_CAPTIONS_H
#define LP_MEANING_CAPTIONS_H

#include <stdbool.h>

/* Operating points. recipes/captions chooses them on the tuning applications, and writes them. */
#define LP_SURELY_SAME_MEANING 0.933F  /* 1% of other meanings reach it */
#define LP_SAME_MEANING 0.797F         /* 3.5% of other meanings reach it */
#define LP_SURELY_OTHER_MEANING 0.150F /* 5% of same meanings lie below it */

/* For buttons, links, labels, headings, badges and messages of up to a sentence. A translation has
 * the same meaning. Case, punctuation, mnemonics and the values of numbers are ignored, and texts
 * that differ in nothing else give 1.
 *
 * Unequal texts give 0 when there is nothing to judge by: one has no words, is much longer than a
 * sentence or is not UTF-8, or they differ in characters that the model does not know. So do texts
 * that both have symbols, but other ones ("Price ↑", "Price ↓"). */
float lp_captions_sameness(const char *a, const char *b);

/* The same for one id, class, test id, icon name or route word on each side, in any style of
 * writing: `btn-save`, `saveButton`. Either side may be a caption. Digits are ignored. */
float lp_identifiers_sameness(const char *a, const char *b);

/* Whether the texts are very likely in different languages, as when a translation is missing.
 * Symmetric. Texts that share no script differ, whether or not the model knows the scripts. False
 * when there is nothing to judge by: one has no letters, is too long or is not UTF-8. */
bool lp_captions_differ_in_language(const char *a, const char *b);

/* Whether the text holds what a working application would not show: a value such as `undefined`,
 * a raw translation key, an unfilled placeholder, or wrongly decoded characters. Text about
 * programming can look like that, so ask only about text that replaced a sound one. */
bool lp_text_is_broken(const char *text);

#endif
