/* Finds the start tags of a template: the hooks that they have, and where one can be added. It
 * works on tokens, since a template's tags need not balance, and on bytes, so any encoding that
 * extends ASCII will do. Time is linear in the length: a text that would take longer is skipped
 * whole. */
#ifndef LP_HOOKS_SCAN_H
#define LP_HOOKS_SCAN_H

#include "hooks/dialect.h"

/* A tag that lacks a hook. */
typedef struct {
    size_t tag, insert_at;
    size_t line_break, line_break_end; /* what starts a line of its own; empty for a space */
    bool root;        /* no element of the same template, block or macro encloses it */
    bool needs_value; /* write name="" */
} lp_hook_slot;

typedef struct {
    size_t start, end;         /* its name */
    size_t cut_start, cut_end; /* what goes when it is stripped */
    bool root;
} lp_hook;

typedef struct {
    size_t at;
    const char *reason; /* static */
} lp_hook_skip;

/* Each array is in the order of the text. */
typedef struct {
    GArray *slots, *hooks, *skips;
    int single_quote_lead; /* JSX values in single quotes, less those in double quotes */
} lp_scan;

/* `text` ends at its zero byte. `xhtml` says that every attribute needs a value. */
lp_scan *lp_scan_template(const char *text, lp_dialect dialect, bool xhtml);
void lp_scan_free(lp_scan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_scan, lp_scan_free)

#endif
