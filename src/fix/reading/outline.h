/* The brackets, statements and functions of a file of test source, as far as its tokens show them.
 * Reading is linear in the number of tokens, and never fails. Any token's index may be asked about.
 */
#ifndef LP_FIX_READING_OUTLINE_H
#define LP_FIX_READING_OUTLINE_H

#include "syntax/tokens.h"

typedef struct lp_outline lp_outline;

/* The tokens [first, end). */
typedef struct {
    int first, end;
} lp_token_span;

typedef struct {
    int name;  /* its token, or -1 */
    int outer; /* private */
    lp_token_span parameters, body;
    bool is_expression; /* its body is what it returns */
} lp_function;

/* Borrows the tokens. */
lp_outline *lp_outline_read(const GArray *tokens, lp_language language);
void lp_outline_free(lp_outline *outline);

/* The bracket that goes with this one, or -1. */
int lp_outline_partner(const lp_outline *outline, int bracket);
/* The innermost opening bracket around the token, or -1. */
int lp_outline_opener(const lp_outline *outline, int token);
/* The keyword of the last class that starts before the token, or -1. */
int lp_outline_class(const lp_outline *outline, int token);

/* The innermost that holds the token. In Python, a compound statement is only its first line. */
lp_token_span lp_outline_statement(const lp_outline *outline, int token);
/* The end of the value that starts here, as after "=" or "return". */
int lp_outline_value_end(const lp_outline *outline, int first);
/* The start of an operand such as a.b(c)[d], given its last token. */
int lp_outline_operand_start(const lp_outline *outline, int last);

/* The innermost whose body holds the token, or NULL. */
const lp_function *lp_outline_function(const lp_outline *outline, int token);
/* The one around it, or NULL. */
const lp_function *lp_outline_outer(const lp_outline *outline, const lp_function *function);
/* The one that this token names, or NULL. */
const lp_function *lp_outline_named(const lp_outline *outline, int name);

#endif
