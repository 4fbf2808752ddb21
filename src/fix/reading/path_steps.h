/* The steps that one Playwright call, or one cell of Robot Framework, adds to a locator. A step has
 * one form, whatever its language and spelling, in which it can be compared with a heal's. */
#ifndef LP_FIX_READING_PATH_STEPS_H
#define LP_FIX_READING_PATH_STEPS_H

#include "fix/reading/template.h"

#define LP_MOST_PATH_STEPS 32

typedef struct {
    lp_string_template *form; /* the method and its arguments, each after an LP_SEAM */
    const char *method;
    lp_source *source;
    lp_token_span call; /* from the method's name, or the cell; it may make several steps */
    size_t start, end;  /* the bytes of the call, or of the cell's clause with its separator */
    bool has_options;
} lp_path_step;

/* Each gives an array of lp_path_step. `names` may be NULL. */
GPtrArray *lp_path_steps_of_call(const lp_names *names, lp_mention name);
/* Of the cell's clauses from the byte `start` on. */
GPtrArray *lp_path_steps_of_cell(const lp_names *names, lp_mention cell, size_t start);

/* The first() that the Browser library adds out of strict mode. It has no bytes. */
GPtrArray *lp_path_steps_implied(lp_mention cell);

#endif
