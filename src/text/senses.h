/* What the words of a phrase mean, roughly: "Log off" and "Sign out" have one sense, and so have
 * "booking" and "your bookings". Synonyms come from synonyms.txt. */
#ifndef LP_TEXT_SENSES_H
#define LP_TEXT_SENSES_H

#include "base/error.h"

/* Set in the sense of a word so short that in an identifier it is likely noise. */
enum { LP_SLIGHT_SENSE = 1 };

/* Writes one sense or none for each of the `count` words of `text`, which is lower case with single
 * spaces. Returns how many it wrote; they are in the order of the text. */
unsigned lp_senses_read(const char *text, unsigned count, uint32_t *senses);

static inline uint32_t lp_hash_mix(uint32_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9E3779B1U;
    return hash ^ (hash >> 15);
}

#endif
