#include "links/drift/paraphrase.h"

#include "base/text.h"

#include <math.h>

enum { LINE_BYTES = 90, OPENING_BYTES = 140, CASES_AT_ONCE = 256 };
enum { HEADING, OPENING, SECTION, PLACES };

lp_encoder *lp_link_encoder_open(const char *name, lp_error *err)
{
    g_autofree char *folder = lp_model_find(name, err);
    return folder ? lp_encoder_open(folder, NULL, err) : NULL;
}

static char *start_of(const char *text, size_t max_bytes)
{
    return g_strndup(text, lp_character_start(text, strnlen(text, max_bytes)));
}

/* Any two numbered headings would look alike. */
static char *headline(const char *text)
{
    size_t number = strspn(text, "0123456789.");
    char *line = start_of(text + (number > 0 && text[number] == ' ' ? number + 1 : 0), LINE_BYTES);
    line[strcspn(line, "\n")] = '\0';
    return line;
}

/* Shared words have been weighed already, and a site's name would make any two texts alike. */
static char *without_words_of(const char *text, const char *other)
{
    lp_stems known, piece_words;
    lp_stems_set(&known, other);
    g_auto(GStrv) pieces = g_strsplit_set(text, " \n", -1);
    GString *rest = g_string_new(NULL);
    for (char **piece = pieces; *piece; piece++) {
        lp_stems_set(&piece_words, *piece);
        bool is_new = false;
        for (unsigned i = 0; i < piece_words.count; i++)
            is_new |= !lp_stems_has(&known, piece_words.words[i]);
        if (is_new)
            g_string_append_printf(rest, "%s%s", rest->len ? " " : "", *piece);
    }
    return g_string_free(rest, false);
}

/* Adds two texts for each place: the link's, and the target's. */
static void add_texts(GPtrArray *texts, const lp_paraphrase *each)
{
    g_autofree char *said = headline(each->said);
    char *shown[PLACES] = {headline(lp_main_heading(each->pair.target)),
                           start_of(each->is_phrase ? each->pair.target->lead : "", OPENING_BYTES),
                           headline(each->pair.section)};
    for (size_t place = 0; place < PLACES; place++) {
        g_autofree char *unshared = without_words_of(said, shown[place]);
        g_ptr_array_add(texts, g_strdup(!*shown[place] ? "" : *unshared ? unshared : said));
        g_ptr_array_add(texts, without_words_of(shown[place], *unshared ? said : ""));
        g_free(shown[place]);
    }
}

static bool add_cosines(lp_encoder *encoder, lp_paraphrase *const *cases, size_t count,
                        lp_error *err)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++)
        add_texts(texts, cases[i]);
    size_t width = lp_encoder_dimensions(encoder);
    g_autofree float *vectors = g_new(float, texts->len *width);
    if (!lp_encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, vectors, err))
        return false;
    for (size_t n = 0; n < texts->len; n += 2) {
        float *best = &cases[n / 2 / PLACES]->cosine;
        const float *said = vectors + n * width;
        if (*(const char *)texts->pdata[n + 1])
            *best = fmaxf(*best, lp_vector_dot(said, said + width, width));
    }
    return true;
}

bool lp_add_cosines(lp_encoder *encoder, lp_paraphrase *const *cases, size_t count, lp_error *err)
{
    for (size_t done = 0; done < count; done += CASES_AT_ONCE)
        if (!add_cosines(encoder, cases + done, MIN(count - done, CASES_AT_ONCE), err))
            return false;
    return true;
}
