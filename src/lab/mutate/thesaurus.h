/* New words for a changed page, from thesaurus.txt. Results are the caller's. */
#ifndef LP_LAB_MUTATE_THESAURUS_H
#define LP_LAB_MUTATE_THESAURUS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *synonyms, *opposites; /* GStrv */
    GPtrArray *fresh;
} lp_thesaurus;

void lp_thesaurus_init(lp_thesaurus *thesaurus);
void lp_thesaurus_clear(lp_thesaurus *thesaurus);

/* The same meaning in other words, or NULL. Numbers and names stay as they are. */
char *lp_thesaurus_reword(const lp_thesaurus *thesaurus, GRand *random, const char *text,
                          bool is_action);

/* Finds a phrase of the text that has an opposite. Both results are borrowed. */
bool lp_thesaurus_find_opposite(const lp_thesaurus *thesaurus, GRand *random, const char *text,
                                const char **phrase, const char **opposite);

/* Replaces a whole lower-case phrase, in the case that the text uses. NULL if it is not there. */
char *lp_thesaurus_replace(const char *text, const char *phrase, const char *replacement);

/* An unrelated word or number of the same sort as the lower-case `word`. */
char *lp_thesaurus_invent(const lp_thesaurus *thesaurus, GRand *random, const char *word);

/* Its folded words, split as code is. */
GPtrArray *lp_thesaurus_split(const char *text);

/* Replaces each word that is a key of `replacements`, in the case that the text uses. */
char *lp_thesaurus_substitute(const char *text, GHashTable *replacements);

/* Such as a build tool makes. */
char *lp_thesaurus_hash(GRand *random, int length);

static inline guint lp_pick(GRand *random, size_t count)
{
    return (guint)g_rand_int_range(random, 0, (gint32)count);
}

#define LP_PICK(random, array) ((array)[lp_pick(random, G_N_ELEMENTS(array))])

static inline bool lp_chance(GRand *random, double probability)
{
    return g_rand_double(random) < probability;
}

#endif
