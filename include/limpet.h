/* limpet keeps web tests and links pointing at what they meant. This is the whole public API.
 *
 * A returned const pointer is borrowed. Any other is yours, and has an lp_*_free that accepts NULL.
 * A function that fails returns false or NULL and fills the caller's lp_error. Text is UTF-8. */
#ifndef LIMPET_H
#define LIMPET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef enum {
    LP_OK,
    LP_E_INPUT,       /* the input cannot be used */
    LP_E_SYNTAX,      /* the input is malformed */
    LP_E_UNSUPPORTED, /* the input is valid, and limpet does not handle it */
    LP_E_LIMIT,       /* the input is past a stated limit */
    LP_E_IO,          /* a file, process or connection failed */
} lp_code;

typedef struct {
    lp_code code;
    char message[512];
} lp_error;

/* Pages */

typedef struct lp_page lp_page; /* immutable, so any thread may read it */
typedef int32_t lp_node;        /* a node's place in its page, in document order */
#define LP_NO_NODE ((lp_node)-1)
#define LP_ROOT ((lp_node)0) /* the document */

/* Parses HTML in worker processes, so that no page can crash or hang the caller. It forks: make it
 * before you start threads. Any thread may then use it, `workers` of them at a time. */
typedef struct lp_html_parser lp_html_parser;
lp_html_parser *lp_html_parser_new(unsigned workers, lp_error *err);
void lp_html_parser_free(lp_html_parser *parser);

/* `charset` is the one that HTTP declared, or NULL. */
lp_page *lp_html_parse(lp_html_parser *parser, const char *bytes, size_t length,
                       const char *charset, lp_error *err);
/* Reads an HTML file, a snapshot, or an element list if the name ends in ".jsonl". */
lp_page *lp_page_load(lp_html_parser *parser, const char *path, lp_error *err);
void lp_page_free(lp_page *page);

/* The element's path within its own tree, as "/html[1]/body[1]/div[2]". Release with free(). */
char *lp_page_xpath(const lp_page *page, lp_node element);

/* Locators */

typedef struct lp_locator lp_locator; /* immutable, so any thread may use it on any page */

/* `strategy` is a W3C name: "css selector", "xpath", "link text", "partial link text" or "tag
 * name". Copies `value`. Returns NULL with LP_E_SYNTAX, LP_E_UNSUPPORTED or LP_E_LIMIT. */
lp_locator *lp_locator_parse(const char *strategy, const char *value, lp_error *err);
void lp_locator_free(lp_locator *locator);

/* The `*count` elements that a browser would find from `scope`, in document order, and then
 * LP_NO_NODE. Release with free(). */
lp_node *lp_locator_find_all(const lp_locator *locator, const lp_page *page, lp_node scope,
                             size_t *count, lp_error *err);

typedef struct {
    double risk;        /* from 0 to 1; it ranks locators, and is not a probability */
    bool is_fragile;    /* the risk is high enough to tell the user */
    const char *reason; /* its weakest part, as "counts on positions"; a constant */
} lp_grade;

/* How likely the locator is to break when the page changes, judged from the locator alone. */
lp_grade lp_locator_grade(const lp_locator *locator);

typedef enum { LP_SYNTAX_CSS, LP_SYNTAX_XPATH, LP_SYNTAX_PLAYWRIGHT } lp_syntax;

/* Ways to write a locator. They are constants, and are not freed. */
typedef struct lp_strategy lp_strategy;
const lp_strategy *lp_strategy_named(const char *name, lp_error *err); /* NULL names the default */
const lp_strategy *lp_strategy_at(size_t index);                       /* NULL past the last */
const char *lp_strategy_name(const lp_strategy *strategy);
lp_syntax lp_strategy_syntax(const lp_strategy *strategy); /* the one that it writes best */
bool lp_strategy_writes(const lp_strategy *strategy, lp_syntax syntax);

/* A locator that finds this element of the document and no other, or NULL if the strategy has none.
 * Release with free(). */
char *lp_locate(const lp_page *page, lp_node element, const lp_strategy *strategy,
                lp_syntax syntax);

/* Matching */

/* A NULL name is the default matcher. Once it is set up, any thread may use it. */
typedef struct lp_matcher lp_matcher;
lp_matcher *lp_matcher_new(const char *name, lp_error *err);
void lp_matcher_free(lp_matcher *matcher);

/* Takes the text that `limpet train` wrote in place of the built-in model. */
bool lp_matcher_use_model(lp_matcher *matcher, const char *text, size_t length, lp_error *err);

/* Gives "repath" its sentence encoder, and does nothing for a matcher that needs none. `name` is a
 * fetched model or a folder, or NULL for the usual one. Fails if that cannot be opened. */
bool lp_matcher_open_encoders(lp_matcher *matcher, const char *name, lp_error *err);

/* Always false: a matcher either needs an encoder or never asks one. */
bool lp_matcher_missed_encoder(const lp_matcher *matcher);

/* The work that queries on one pair of pages share. Borrows its arguments; one thread at a time. */
typedef struct lp_comparison lp_comparison;
lp_comparison *lp_comparison_new(const lp_matcher *matcher, const lp_page *old_page,
                                 const lp_page *new_page);
void lp_comparison_free(lp_comparison *comparison);

typedef enum { LP_FOUND, LP_AMBIGUOUS, LP_GONE } lp_verdict;

/* "found", "ambiguous" or "gone". */
const char *lp_verdict_name(lp_verdict verdict);

typedef struct {
    lp_verdict verdict;
    lp_node element;   /* the best candidate under any verdict, or LP_NO_NODE */
    double confidence; /* that it is the one, from 0 to 1 */
    char reason[512];  /* for a person */
} lp_answer;

/* Looks on the new page for the first element that `locator` finds on the old one. A locator that
 * starts with "/" or "(" is XPath, and otherwise CSS. Fails if it is malformed or finds nothing. */
bool lp_comparison_find(lp_comparison *comparison, const char *locator, lp_answer *answer,
                        lp_error *err);

#ifdef __cplusplus
}
#endif

#endif
