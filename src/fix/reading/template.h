/* A string as the source builds it: runs of literal text, and holes that are filled at run time.
 * It covers interpolation, `%`, format(), and sums, and follows a name that holds part of a
 * selector. */
#ifndef LP_FIX_READING_TEMPLATE_H
#define LP_FIX_READING_TEMPLATE_H

#include "fix/reading/names.h"

/* Separates the arguments of a call within a template. No hole spans it, and no edit adds it. */
#define LP_SEAM "\x02"
/* The same for a locator that is itself an argument, which a hole may stand for. */
#define LP_INNER_SEAM "\x03"

/* A literal that a hole may be filled with. */
typedef struct {
    lp_mention at;
    bool has_other_use; /* on its way to the hole, it also serves something that is no locator */
    bool is_argument;
} lp_filling;

/* LP_HOLDS_TEXT is also for a pattern, and for anything that is made a part of a string. */
typedef enum { LP_HOLDS_TEXT, LP_HOLDS_NUMBER, LP_HOLDS_OTHER } lp_hole_content;

typedef struct {
    enum { LP_FIXED_TEXT, LP_LITERAL_RUN, LP_TEMPLATE_HOLE } kind;
    const char *text;  /* of a hole: its expression, or NULL if that cannot be copied */
    lp_mention at;     /* a run's string, or where a hole is */
    size_t start, end; /* a run's bytes */
    char format;       /* '%' or '{' if the run is in a format string */
    GArray *fillings;  /* lp_filling, of a hole */
    bool is_open;      /* the hole may be filled with something else too */
    lp_hole_content holds;
} lp_template_part;

typedef struct {
    GArray *parts; /* lp_template_part */
} lp_string_template;

lp_string_template *lp_string_template_new(void);
void lp_string_template_free(lp_string_template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_string_template, lp_string_template_free)

/* Borrows the text. */
void lp_string_template_add_text(lp_string_template *template, const char *text);

/* `names` may be NULL. With `is_selector`, a name that is all of it is followed whatever it holds.
 */
void lp_string_template_add_expression(lp_string_template *template, const lp_names *names,
                                       lp_source *source, lp_token_span span, bool is_selector);

/* With LP_HOLE for each hole. */
char *lp_string_template_text(const lp_string_template *template);

/* A quick test of its start. */
bool lp_string_template_may_give(const lp_string_template *template, const char *text);

/* Whether any of its text comes from outside these tokens. */
bool lp_string_template_is_spread(const lp_string_template *template, const lp_source *source,
                                  lp_token_span span);

static inline lp_template_part *lp_template_part_at(const lp_string_template *template, guint index)
{
    return &g_array_index(template->parts, lp_template_part, index);
}

/* fillings.c: follows the hole's name to the literals that it may stand for. */
void lp_hole_find_fillings(lp_template_part *hole, const lp_names *names, lp_name_use use);

#endif
