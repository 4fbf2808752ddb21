/* What Playwright's clients call the methods, options and constants of a locator. limpet knows each
 * by its name in JavaScript. The languages are JavaScript, Python and Java. */
#ifndef LP_LOCATOR_QUERY_CHAIN_WORDS_H
#define LP_LOCATOR_QUERY_CHAIN_WORDS_H

#include "syntax/lexer.h"

/* The method or the option that the language's word stands for, or NULL. */
const char *lp_chain_method_named(lp_language language, const char *word);
const char *lp_chain_option_named(lp_language language, const char *word);

/* The language's word for it, or NULL if limpet does not know it. In Java, an option's is that of
 * its setter. */
const char *lp_chain_method_word(lp_language language, const char *method);
const char *lp_chain_option_word(lp_language language, const char *option);

/* Whether it is written without brackets, as Python's `first` is. */
bool lp_chain_is_property(lp_language language, const char *method);

/* The letter of a regular expression's flag, from a word such as IGNORECASE; or 0. */
char lp_chain_flag_named(lp_language language, const char *word);
/* The reverse, or NULL for a flag that the client does not pass on. */
const char *lp_chain_flag_word(lp_language language, char flag);

/* Whether Java's AriaRole has this constant. */
bool lp_chain_is_java_role(const char *constant);

#endif
