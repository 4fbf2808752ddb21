/* Texts reduced to their words, for comparison in any script. A lexicon holds each phrase once, so
 * equal phrases are the same pointer. NULL is the absent phrase, and comparing with it gives NaN.
 */
#ifndef LP_TEXT_PHRASE_H
#define LP_TEXT_PHRASE_H

#include "base/limits.h"
#include "text/senses.h"

typedef struct {
    const char *text;    /* folded words, with one space between them; see words.h */
    const char *caption; /* the same, but ideographs that were written together stay so */
    uint32_t hash;
    unsigned length;     /* of the text, in bytes */
    unsigned word_count; /* distinct ones */
    unsigned gram_count, sense_count;
    const uint32_t *senses; /* distinct and sorted */
    bool has_digit, has_letter;
    uint64_t grams[4]; /* a bit for each run of three bytes */
    uint32_t words[];  /* hashes, sorted */
} lp_phrase;

typedef struct lp_lexicon lp_lexicon;
lp_lexicon *lp_lexicon_new(void);
/* The language chooses the stemmer; see senses.h. */
lp_lexicon *lp_lexicon_new_in(const char *language);
void lp_lexicon_free(lp_lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_lexicon, lp_lexicon_free)

/* Later phrases no longer change what words weigh, so that no answer depends on earlier ones. */
void lp_lexicon_settle(lp_lexicon *lexicon);

/* What a reader sees. Punctuation is dropped unless there is nothing else, as in "×". */
const lp_phrase *lp_lexicon_text(lp_lexicon *lexicon, const char *text, size_t length);

/* An identifier or address, which also splits at "camelCase" and around digits. Takes NULL. */
const lp_phrase *lp_lexicon_code(lp_lexicon *lexicon, const char *code);

/* The few words of some code that the fewest other phrases have: "trash" of "icon icon-trash". */
const lp_phrase *lp_lexicon_gist(lp_lexicon *lexicon, const lp_phrase *code);

/* As it stands in a phrase's `words`. */
uint32_t lp_phrase_word_hash(const char *word, size_t length);

/* Dice's coefficient of the letter runs: 1 if equal, and near 0 if unrelated. */
float lp_phrase_spelling(const lp_phrase *a, const lp_phrase *b);

/* The share of a's words that b has. Words that few phrases have count for more. */
float lp_phrase_kept(const lp_lexicon *lexicon, const lp_phrase *a, const lp_phrase *b);

/* The share of a's senses that b has. */
float lp_phrase_senses_kept(const lp_phrase *a, const lp_phrase *b);

/* The share of a's words that any of the `others` has. Those may be NULL. */
float lp_phrase_kept_by(const lp_lexicon *lexicon, const lp_phrase *a,
                        const lp_phrase *const *others, size_t count);

/* Of the words that `a` has and its `fellow` lacks, the share that `b` has. NaN if there are none.
 */
float lp_phrase_own_kept(const lp_phrase *a, const lp_phrase *fellow, const lp_phrase *b);

/* Whether the words of `part` stand together in `whole`. False if either is absent. */
bool lp_phrase_holds(const lp_phrase *whole, const lp_phrase *part);

#endif
