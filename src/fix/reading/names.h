/* What the names of a suite stand for. It goes by spelling and by the outline of each file, and
 * infers no types: `page.row` may be any member called `row`. So it errs towards too much. */
#ifndef LP_FIX_READING_NAMES_H
#define LP_FIX_READING_NAMES_H

#include "fix/reading/source.h"

typedef struct lp_names lp_names;

typedef struct {
    lp_source *source;
    int token;
} lp_mention;

/* A name where it is read. For one inside a string, `at` is the string. */
typedef struct {
    lp_mention at;
    const char *name;
    enum { LP_BARE_NAME, LP_OWN_MEMBER, LP_ANY_MEMBER } form; /* a, this.a, or b.a */
    bool is_called;
} lp_name_use;

/* An expression whose value a name may have. */
typedef struct {
    lp_source *source;
    lp_token_span span; /* empty where the value cannot be known */
    lp_mention holder;  /* the variable, parameter or function, where it is declared */
    bool is_argument;
} lp_name_value;

/* Borrows the array of lp_source. */
lp_names *lp_names_new(const GPtrArray *sources);
void lp_names_free(lp_names *names);

/* Each lp_mention of the word, in every language; or NULL. Robot's are as lp_robot_name has them.
 */
const GArray *lp_names_mentions(const lp_names *names, const char *name);

lp_name_use lp_name_use_at(lp_source *source, int token);

/* Each lp_name_value: what is assigned to it, passed for it, or if it is called, returned by it. */
GArray *lp_names_values(const lp_names *names, lp_name_use use);

/* The type that it is declared with, or NULL if there is none or there is doubt. */
const char *lp_names_type(const lp_names *names, lp_name_use use);

/* Each lp_mention that may read what is declared at `holder`, apart from imports. */
GArray *lp_names_readers(const lp_names *names, lp_mention holder);

/* The token of the name that is given the value which starts at `first`, or -1. */
int lp_assigned_name(const lp_source *source, int first);

bool lp_is_imported(const lp_source *source, int token);

#endif
