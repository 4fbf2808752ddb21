/* The words from which training makes up changes: captions of the same meaning and of another, the
 * names of icons, and plain words. Results are borrowed. */
#ifndef LP_LAB_DATA_WORDINGS_H
#define LP_LAB_DATA_WORDINGS_H

#include "base/error.h"

typedef struct lp_wordings lp_wordings;

/* With the captions of the thesaurus, which are few and mostly English. */
lp_wordings *lp_wordings_new(void);
void lp_wordings_free(lp_wordings *wordings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_wordings, lp_wordings_free)

/* Reads lines such as {"a": "Anlegen", "b": "Erzeugen", "same": true}, and skips sentences. */
bool lp_wordings_add_captions(lp_wordings *wordings, const char *path, lp_error *err);

typedef struct {
    const char *before, *after;
} lp_rewording;

lp_rewording lp_wordings_captions(const lp_wordings *wordings, GRand *random, bool are_same);

/* A caption and an icon's name; with `from_icon`, the names of two icons. */
lp_rewording lp_wordings_icon(const lp_wordings *wordings, GRand *random, bool are_same,
                              bool from_icon);

const char *lp_wordings_word(const lp_wordings *wordings, GRand *random);

#endif
