#include "lab/mutate/thesaurus.h"

#include "text/words.h"

#include <string.h>

extern const char lp_thesaurus_text[];

enum { MAX_LABEL_CHARACTERS = 40 };

void lp_thesaurus_init(lp_thesaurus *thesaurus)
{
    *thesaurus = (lp_thesaurus){g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                                g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                                g_ptr_array_new_with_free_func(g_free)};
    g_auto(GStrv) lines = g_strsplit(lp_thesaurus_text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line == '#' || !**line)
            continue;
        g_auto(GStrv) group = g_strsplit(*line + 2, " | ", -1);
        if (**line != '+')
            g_ptr_array_add(**line == '=' ? thesaurus->synonyms : thesaurus->opposites,
                            g_steal_pointer(&group));
        for (char **word = group; word && *word; word++)
            g_ptr_array_add(thesaurus->fresh, g_strdup(*word));
    }
}

void lp_thesaurus_clear(lp_thesaurus *thesaurus)
{
    g_ptr_array_unref(thesaurus->synonyms);
    g_ptr_array_unref(thesaurus->opposites);
    g_ptr_array_unref(thesaurus->fresh);
}

static void append_in_case_of(GString *out, const char *word, const char *model, size_t length)
{
    bool capital = g_unichar_isupper(g_utf8_get_char(model));
    const char *second = g_utf8_next_char(model);
    bool shouts = capital && second < model + length && g_unichar_isupper(g_utf8_get_char(second));
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(out, shouts || (capital && at == word) ? g_unichar_toupper(c) : c);
    }
}

/* Chinese has no spaces, so a phrase may start or end anywhere in it. */
static bool joins_words(const char *at)
{
    gunichar c = g_utf8_get_char(at);
    return g_unichar_isalnum(c) && !g_unichar_iswide(c);
}

static const char *end_of_phrase(const char *at, const char *phrase)
{
    for (; *phrase; phrase = g_utf8_next_char(phrase), at = g_utf8_next_char(at))
        if (g_unichar_tolower(g_utf8_get_char(at)) != g_utf8_get_char(phrase))
            return NULL;
    return joins_words(at) ? NULL : at;
}

static const char *find_phrase(const char *text, const char *phrase)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (end_of_phrase(at, phrase) && (at == text || !joins_words(g_utf8_prev_char(at))))
            return at;
    return NULL;
}

char *lp_thesaurus_replace(const char *text, const char *phrase, const char *replacement)
{
    const char *start = find_phrase(text, phrase);
    if (!start)
        return NULL;
    const char *end = end_of_phrase(start, phrase);
    GString *out = g_string_new_len(text, start - text);
    append_in_case_of(out, replacement, start, (size_t)(end - start));
    return g_string_free(g_string_append(out, end), false);
}

/* The group with the longest phrase that is in the text, and that phrase's place in it. */
static char **find_group(const GPtrArray *groups, GRand *random, const char *text, guint *place)
{
    char **best = NULL;
    guint first = lp_pick(random, groups->len);
    for (guint i = 0; i < groups->len; i++) {
        char **group = groups->pdata[(first + i) % groups->len];
        for (guint k = 0; group[k]; k++) {
            if ((!best || strlen(group[k]) > strlen(best[*place])) && find_phrase(text, group[k])) {
                best = group;
                *place = k;
            }
        }
    }
    return best;
}

bool lp_thesaurus_find_opposite(const lp_thesaurus *thesaurus, GRand *random, const char *text,
                                const char **phrase, const char **opposite)
{
    guint place = 0;
    char **pair = g_utf8_strlen(text, -1) <= MAX_LABEL_CHARACTERS
                      ? find_group(thesaurus->opposites, random, text, &place)
                      : NULL;
    if (pair) {
        *phrase = pair[place];
        *opposite = pair[1 - place];
    }
    return pair != NULL;
}

static char *restyle(GRand *random, const char *text, bool is_action)
{
    static const char *const forms[][2] = {{"", " ›"},     {"", "…"},   {"", " now"},
                                           {"Go to ", ""}, {"My ", ""}, {"View ", ""}};
    if (g_str_has_suffix(text, ":") || g_str_has_suffix(text, "."))
        return g_strndup(text, strlen(text) - 1);
    if (!is_action || !g_str_is_ascii(text) || lp_chance(random, 0.4)) {
        g_autofree char *upper = g_utf8_strup(text, -1);
        return strcmp(upper, text) != 0 && lp_chance(random, 0.6) ? g_steal_pointer(&upper)
                                                                  : g_strconcat(text, ":", NULL);
    }
    const char *const *form = LP_PICK(random, forms);
    return g_strconcat(form[0], text, form[1], NULL);
}

char *lp_thesaurus_reword(const lp_thesaurus *thesaurus, GRand *random, const char *text,
                          bool is_action)
{
    guint place = 0;
    char **group = find_group(thesaurus->synonyms, random, text, &place);
    if (group) {
        guint count = g_strv_length(group);
        return lp_thesaurus_replace(text, group[place],
                                    group[(place + 1 + lp_pick(random, count - 1)) % count]);
    }
    g_autofree char *bare = g_strstrip(g_strdup(text));
    glong length = g_utf8_strlen(bare, -1);
    if (length < 2 || length > MAX_LABEL_CHARACTERS || strpbrk(bare, "0123456789@"))
        return NULL;
    return restyle(random, bare, is_action);
}

char *lp_thesaurus_invent(const lp_thesaurus *thesaurus, GRand *random, const char *word)
{
    gunichar first = g_utf8_get_char(word);
    if (!g_ascii_isdigit(*word) && !g_unichar_iswide(first))
        return g_strdup(thesaurus->fresh->pdata[lp_pick(random, thesaurus->fresh->len)]);
    GString *out = g_string_new(NULL);
    for (; *word; word = g_utf8_next_char(word)) {
        if (g_ascii_isdigit(*word))
            g_string_append_c(out, (char)('1' + (*word - '0' + (int)lp_pick(random, 8)) % 9));
        else
            g_string_append_unichar(out, 0x4E00 + lp_pick(random, 0x5000));
    }
    return g_string_free(out, false);
}

GPtrArray *lp_thesaurus_split(const char *text)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    lp_text_word word = lp_words_of(text, strlen(text), LP_SPLIT_CODE);
    while (lp_word_next(&word))
        g_ptr_array_add(words, g_strdup(word.folded));
    return words;
}

char *lp_thesaurus_substitute(const char *text, GHashTable *replacements)
{
    GString *out = g_string_new(NULL);
    lp_text_word word = lp_words_of(text, strlen(text), LP_SPLIT_CODE);
    while (lp_word_next(&word)) {
        const char *replacement = g_hash_table_lookup(replacements, word.folded);
        if (!replacement)
            continue;
        g_string_append_len(out, text, word.start - text);
        append_in_case_of(out, replacement, word.start, (size_t)(word.end - word.start));
        text = word.end;
    }
    return g_string_free(g_string_append(out, text), false);
}

char *lp_thesaurus_hash(GRand *random, int length)
{
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz01234567890123456789";
    char *hash = g_malloc0((size_t)length + 1);
    for (int i = 0; i < length; i++)
        hash[i] = alphabet[lp_pick(random, sizeof alphabet - 1)];
    return hash;
}
