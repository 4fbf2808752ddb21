/* A word's sense is a hash of its Snowball stem, so "booking" and "bookings" have the same one.
 * A stemmer serves one thread at a time. */
#ifndef LP_TEXT_SENSES_H
#define LP_TEXT_SENSES_H

#include "base/error.h"

/* Set in the sense of a word so short that in an identifier it is likely noise. */
enum { LP_SLIGHT_SENSE = 1 };

typedef struct lp_stemmer lp_stemmer;

/* `language` is a tag such as "de-AT". For NULL, or one that Snowball lacks, it is English, as the
 * identifiers of most pages are. */
lp_stemmer *lp_stemmer_new(const char *language);
void lp_stemmer_free(lp_stemmer *stemmer);

/* Of a folded word, whose lp_phrase_word_hash() is `hash`. */
uint32_t lp_stemmer_sense(lp_stemmer *stemmer, const char *word, size_t length, uint32_t hash);

static inline uint32_t lp_hash_mix(uint32_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9E3779B1U;
    return hash ^ (hash >> 15);
}

#endif
