/* What the parts of the template scanner share. */
#ifndef LP_HOOKS_SCANNER_H
#define LP_HOOKS_SCANNER_H

#include "hooks/scan.h"
#include "syntax/lexer.h"

#define LP_IN_MESSAGE "it is part of a translated message, whose key a hook would change"

typedef struct {
    const char *text, *end;
    size_t origin; /* the offset of `text` in the file */
    lp_dialect dialect;
    bool needs_values;
    const char *literal_until; /* before here, the dialect's delimiters are text */
    const char *frozen_until;  /* before here, tags are skipped for `frozen_reason` */
    const char *frozen_reason;
    int64_t *budget; /* bytes that looking ahead may still read */
    lp_scan *found;
} lp_scanner;

typedef struct {
    const char *start;
    size_t length;
} lp_span;

static inline bool lp_at(const char *text, const char *prefix)
{
    while (*prefix && *text == *prefix)
        text++, prefix++;
    return !*prefix;
}

static inline const char *lp_after_spaces(const char *at)
{
    while (g_ascii_isspace(*at))
        at++;
    return at;
}

/* scan.c */

lp_span lp_span_word(const char *at);
/* Whether the span is among the space-separated words: as it is, or in lower case. */
bool lp_span_in(lp_span span, const char *words);
bool lp_span_in_any_case(lp_span span, const char *words);

/* Pays for looking ahead. False once the budget is spent. */
bool lp_scanner_spend(lp_scanner *scanner, ptrdiff_t bytes);
/* The place after the next `needle`, or NULL. */
const char *lp_scanner_after(lp_scanner *scanner, const char *from, const char *needle);

/* The hook copies the layout of `neighbour`, the attribute beside `insert_at`, or NULL. */
void lp_scanner_add_slot(lp_scanner *scanner, const char *tag, const char *insert_at,
                         const char *neighbour, bool root, bool needs_value);
void lp_scanner_add_skip(lp_scanner *scanner, const char *at, const char *reason);
/* Notes the attribute, which stops at `end`, if it is a hook. */
bool lp_scanner_add_if_hook(lp_scanner *scanner, lp_span name, const char *end);

/* elements.c */

/* Whether a tag of this name puts an element on the page that a test could want. */
bool lp_element_takes_hook(lp_dialect dialect, lp_span name);
bool lp_element_is_component(lp_dialect dialect, lp_span name);

/* directive.c */

typedef enum {
    LP_DIRECTIVE_NONE,
    LP_DIRECTIVE_PLAIN, /* a value, a comment or a statement */
    LP_DIRECTIVE_OPEN,  /* what follows may be left out or repeated */
    LP_DIRECTIVE_ELSE,
    LP_DIRECTIVE_CLOSE,
} lp_directive_kind;

typedef struct {
    lp_directive_kind kind;
    const char *end;
    bool section;                   /* opens a block or macro, which has roots of its own */
    bool trims_before, trims_after; /* eats the white space beside it */
} lp_directive;

/* The template code that starts at `at`, if any. Call it in the order of the text: it also sets
 * the scanner's `literal_until` and `frozen_until`. */
lp_directive lp_directive_read(lp_scanner *scanner, const char *at);

/* start_tag.c */

typedef struct {
    lp_span name, value;
    const char *end;
} lp_tag_attribute;

typedef struct {
    lp_span name; /* up to any template code in it */
    bool computed_name, self_closed;
    const char *end;       /* where scanning goes on */
    const char *insert_at; /* NULL where there is a `problem` */
    bool needs_value;
    const char *problem;
    bool unfinished;   /* it has no ">" */
    int open_branches; /* that it opens and leaves open; negative for those that it closes */
} lp_start_tag;

/* Reads the tag whose "<" is at `at`, and fills `attributes` with lp_tag_attribute. */
lp_start_tag lp_start_tag_read(lp_scanner *scanner, const char *at, GArray *attributes);

/* markup.c */

void lp_markup_scan(lp_scanner *scanner);

/* script.c */

void lp_script_scan(lp_scanner *scanner);
/* The place after the "}" that ends the JavaScript expression at `at`, or NULL. */
const char *lp_script_after_expression(lp_scanner *scanner, const char *at);

#endif
