/* One place where a suite spells a locator, and the edits that would spell its replacement. */
#ifndef LP_FIX_USE_H
#define LP_FIX_USE_H

#include "fix/reading/names.h"

typedef struct {
    lp_source *source;
    int token; /* that it is in or before */
    size_t start, end;
    char *text;
} lp_source_edit;

typedef struct {
    lp_source *source;
    int token;           /* that a test must lead to: the locator, or an argument for it */
    lp_mention site;     /* where the locator is put together */
    const char *problem; /* why it cannot be changed, or NULL */
    GArray *changes;     /* lp_source_edit */
    GArray *fallback;    /* other changes, which touch no shared text; or NULL */
    GArray *reads;       /* lp_source_edit without text: what the locator is made from */
    bool is_shared;      /* other locators may be made from the same text */
    bool has_holes;
    bool is_guess; /* it fits only because a part of it is unknown */
    /* It is right only if its receiver, which cannot be followed, is a page or a frame. */
    bool needs_root;
    bool is_off_page; /* its receiver may be another than the page that steps would name */
    bool is_seen;     /* a heal came from a line where only this use could be meant */
} lp_use;

#define LP_BUILT_AT_RUN_TIME                                                                       \
    "the locator is built at run time, from a value that the new one does not have"

lp_use *lp_use_new(lp_source *source, int token);
lp_use *lp_use_copy(const lp_use *use);
void lp_use_free(lp_use *use);

/* Both take the text. The second puts it in place of the tokens [first, end), unless it is NULL. */
void lp_use_edit(lp_use *use, lp_source_edit edit);
void lp_use_change(lp_use *use, lp_source *source, int first, int end, char *text);

/* Takes the fallback in place of the changes and any problem. False if there is none. */
bool lp_use_fall_back(lp_use *use);

void lp_use_read(lp_use *use, lp_source *source, int first, int end);

bool lp_edits_overlap(const lp_source_edit *a, const lp_source_edit *b);
bool lp_edits_equal(const lp_source_edit *a, const lp_source_edit *b);
/* Whether the change is to something that the use is made from. */
bool lp_use_reads(const lp_use *use, const lp_source_edit *change);
bool lp_use_has_change(const lp_use *use, const lp_source_edit *change);

static inline const lp_source_edit *lp_edit_at(const GArray *edits, guint index)
{
    return &g_array_index(edits, lp_source_edit, index);
}

#endif
