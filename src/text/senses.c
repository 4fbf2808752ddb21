#include "text/senses.h"

#include <string.h>

extern const char lp_synonyms[];

/* A stem this long joins most inflections and compounds, in any language, and few strangers. */
enum { STEM_LETTERS = 7, TABLE_SLOTS = 4096 };

enum { NOT_WHOLE = 0, FILLER_LINE = 1 };

/* One wording, or the first words of a longer one. */
typedef struct {
    uint32_t key;
    unsigned line;
} slot;

/* A plural has the hash of its singular. */
static uint32_t hash_of(const char *word, size_t length)
{
    if (length > 3 && word[length - 1] == 's' && word[length - 2] != 's' &&
        strncmp(word, "news", 4) != 0)
        length--;
    uint32_t hash = 1;
    for (size_t i = 0; i < length; i++)
        hash = lp_hash_mix(hash, (guchar)word[i]);
    return hash;
}

static uint32_t stem_of(const char *word, size_t length)
{
    bool is_slight = length <= 2;
    const char *end = word;
    for (int i = 0; end < word + length && (i < STEM_LETTERS || g_ascii_isdigit(*end)); i++)
        end = g_utf8_next_char(end);
    uint32_t hash = hash_of(word, (size_t)(end - word));
    return (hash & ~(uint32_t)LP_SLIGHT_SENSE) | (is_slight ? LP_SLIGHT_SENSE : 0);
}

static size_t place_of(const slot *table, uint32_t key)
{
    size_t at = key % TABLE_SLOTS;
    while (table[at].key && table[at].key != key)
        at = (at + 1) % TABLE_SLOTS;
    return at;
}

static void *read_synonyms(void *data)
{
    slot *table = data;
    unsigned line = FILLER_LINE;
    uint32_t key = 0;
    for (const char *at = strchr(lp_synonyms, '\n') + 1; *at; at++) {
        size_t length = strcspn(at, " ,\n");
        key = lp_hash_mix(key, hash_of(at, length));
        slot *entry = &table[place_of(table, key)];
        entry->key = key;
        at += length;
        if (*at == ' ')
            continue;
        entry->line = line;
        line += *at == '\n';
        key = 0;
    }
    return table;
}

unsigned lp_senses_read(const char *text, unsigned count, uint32_t *senses)
{
    static slot storage[TABLE_SLOTS];
    static GOnce once = G_ONCE_INIT;
    const slot *table = g_once(&once, read_synonyms, storage);
    unsigned written = 0;
    while (count > 0) {
        size_t length = strcspn(text, " ");
        const char *next = text + length, *at = text;
        unsigned line = NOT_WHOLE, taken = 1;
        uint32_t key = 0;
        for (unsigned words = 1; words <= count; words++) {
            size_t size = words == 1 ? length : strcspn(at, " ");
            key = lp_hash_mix(key, hash_of(at, size));
            const slot *entry = &table[place_of(table, key)];
            if (!entry->key)
                break;
            if (entry->line != NOT_WHOLE) {
                line = entry->line;
                taken = words;
                next = at + size;
            }
            at += size + 1;
        }
        if (line != FILLER_LINE)
            senses[written++] = line == NOT_WHOLE
                                    ? stem_of(text, length)
                                    : lp_hash_mix(0, line) & ~(uint32_t)LP_SLIGHT_SENSE;
        text = next + 1;
        count -= taken;
    }
    return written;
}
