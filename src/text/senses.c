#include "text/senses.h"

#include <libstemmer.h>
#include <string.h>

enum { REMEMBERED_WORDS = 1 << 12, SLIGHT_BYTES = 2 };

struct lp_stemmer {
    struct sb_stemmer *snowball;
    struct {
        uint32_t hash, sense;
    } recent[REMEMBERED_WORDS]; /* each ancestor of a text repeats its words */
};

lp_stemmer *lp_stemmer_new(const char *language)
{
    g_autofree char *code =
        language ? g_ascii_strdown(language, (gssize)strcspn(language, "-_")) : NULL;
    lp_stemmer *stemmer = g_new0(lp_stemmer, 1);
    if (!code || !(stemmer->snowball = sb_stemmer_new(code, NULL)))
        stemmer->snowball = sb_stemmer_new("en", NULL);
    g_assert(stemmer->snowball);
    return stemmer;
}

void lp_stemmer_free(lp_stemmer *stemmer)
{
    if (!stemmer)
        return;
    sb_stemmer_delete(stemmer->snowball);
    g_free(stemmer);
}

static uint32_t sense_of(struct sb_stemmer *snowball, const char *word, size_t length)
{
    const sb_symbol *stem = sb_stemmer_stem(snowball, (const sb_symbol *)word, (int)length);
    g_assert(stem);
    uint32_t hash = 1;
    for (int i = 0, count = sb_stemmer_length(snowball); i < count; i++)
        hash = lp_hash_mix(hash, stem[i]);
    return (hash & ~(uint32_t)LP_SLIGHT_SENSE) | (length <= SLIGHT_BYTES ? LP_SLIGHT_SENSE : 0);
}

uint32_t lp_stemmer_sense(lp_stemmer *stemmer, const char *word, size_t length, uint32_t hash)
{
    size_t at = hash % REMEMBERED_WORDS;
    if (stemmer->recent[at].hash != hash) {
        stemmer->recent[at].hash = hash;
        stemmer->recent[at].sense = sense_of(stemmer->snowball, word, length);
    }
    return stemmer->recent[at].sense;
}
