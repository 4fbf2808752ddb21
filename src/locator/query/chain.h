/* A Playwright locator as data: getByRole('row', { name: /a/i }).nth(1) is two steps, each with an
 * argument, and the first with an option. Steps and options are in the order of the source.
 * That may be JavaScript, Python or Java, and names and values are JavaScript's in each case.
 *
 * Any bytes may be read, in time linear in their length. An argument may have LP_MAX_CALL_TOKENS
 * tokens, and a chain nested deeper than LP_MAX_CHAIN_DEPTH is LP_CHAIN_COMPUTED, so a walk may
 * recurse. A chain owns all that it points to, except the tokens given to lp_chain_read. */
#ifndef LP_LOCATOR_QUERY_CHAIN_H
#define LP_LOCATOR_QUERY_CHAIN_H

#include "syntax/tokens.h"

/* The strategy of a chain, in finds and in the store. */
#define LP_CHAIN_STRATEGY "playwright"

typedef struct lp_chain lp_chain;

typedef enum {
    LP_CHAIN_ABSENT,
    LP_CHAIN_STRING,  /* `text` is its value, with LP_HOLE for any part that is computed */
    LP_CHAIN_REGEX,   /* `text` is what stands between the slashes */
    LP_CHAIN_NUMBER,  /* `text` is as written, such as "-1" */
    LP_CHAIN_BOOLEAN, /* `text` is "true" or "false" */
    LP_CHAIN_LOCATOR,
    LP_CHAIN_NAME,     /* a variable such as a.b; `text` is its last word */
    LP_CHAIN_COMPUTED, /* any other expression; `text` is LP_HOLE */
} lp_chain_type;

typedef struct {
    lp_chain_type type;
    char *text;        /* never NULL */
    const char *flags; /* of LP_CHAIN_REGEX, and otherwise NULL */
    lp_chain *chain;   /* of LP_CHAIN_LOCATOR, without a receiver such as `page.`; otherwise NULL */
    int first_token, end_token;
} lp_chain_value;

typedef struct {
    const char *name; /* "" for an expression that stands for all the options */
    lp_chain_value value;
} lp_chain_option;

/* No method of a locator takes more than one argument and one object of options. */
typedef struct {
    const char *method;
    size_t start, end; /* bytes, from the method's name to the end of the call */
    int first_token, end_token;
    lp_chain_value argument;
    bool has_options; /* even if they are {} */
    lp_chain_option *options;
    size_t option_count;
} lp_chain_step;

struct lp_chain {
    lp_chain_step *steps;
    size_t count; /* at least 1 */
    const GArray *tokens;
    GStringChunk *texts; /* private: set if the chain owns its tokens */
};

/* A chain as String(locator) prints it, whatever its methods are called. NULL unless all of the
 * text is one chain. */
lp_chain *lp_chain_parse(const char *text);

/* The method, if a call of one that gives a locator starts at this token; or NULL. */
const char *lp_chain_method_at(const GArray *tokens, lp_language language, int index);

/* The chain that starts there, up to any other method, such as click. */
lp_chain *lp_chain_read(const GArray *tokens, lp_language language, int index);

void lp_chain_free(lp_chain *chain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_chain, lp_chain_free)

/* The value of the option, or NULL. */
const lp_chain_value *lp_chain_step_option(const lp_chain_step *step, const char *name);

/* The index of the last step that follows a contentFrame(), or 0. */
size_t lp_chain_after_frames(const lp_chain *chain);
/* The length of the text before that step. */
size_t lp_playwright_frames_length(const char *text);

#endif
