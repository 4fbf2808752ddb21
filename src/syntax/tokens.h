/* Code as an array of lp_token: words, strings and marks, without comments. A number or a regular
 * expression is a word. Reading is linear in the length and never fails. */
#ifndef LP_SYNTAX_TOKENS_H
#define LP_SYNTAX_TOKENS_H

#include "syntax/lexer.h"

typedef enum { LP_TOKEN_END, LP_TOKEN_WORD, LP_TOKEN_STRING, LP_TOKEN_MARK } lp_token_type;

typedef struct {
    const char *text; /* of a string: its value */
    const char *name; /* what it may refer to, or NULL: a word's text, or a Robot cell's name */
    guint start, end;
    int indent; /* of its line if it is the first token there, and otherwise -1 */
    lp_token_type type;
    char quote; /* '@' for C#'s verbatim strings, and 0 for a Robot cell */
} lp_token;

/* Appends to `tokens`, whose texts go into `texts`. Not for LP_ROBOT, which has cells. */
void lp_tokens_read(GArray *tokens, GStringChunk *texts, lp_language language, const char *code);

/* Any index will do: outside the array is a token of type LP_TOKEN_END. */
const lp_token *lp_tokens_at(const GArray *tokens, int index);

/* Whether the token is a word or a mark among the space-separated `choices`. */
bool lp_tokens_is(const GArray *tokens, int index, const char *choices);

/* 1 for an opening bracket, -1 for a closing one, and otherwise 0. */
int lp_tokens_nesting(const GArray *tokens, int index);

/* The "," or closing bracket that ends the argument that starts at `index`. Past LP_MAX_CALL_TOKENS
 * it gives up, and returns the token there. */
int lp_tokens_argument_end(const GArray *tokens, int index);

/* The last word of the tokens [first, end) if they are a name such as a.b.c, and otherwise -1. */
int lp_tokens_reference(const GArray *tokens, int first, int end);

#endif
