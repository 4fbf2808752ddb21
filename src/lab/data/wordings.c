#include "lab/data/wordings.h"

#include "base/file.h"
#include "base/json.h"
#include "lab/mutate/thesaurus.h"

extern const char lp_plain_words[], lp_icon_names[];

enum { MAX_CAPTION_CHARACTERS = 40, LEAST_WORD_BYTES = 4 };

/* Catalogues have few English captions of one meaning, and most suites are English. */
static const double thesaurus_share = 0.2;

struct lp_wordings {
    lp_thesaurus thesaurus;
    GPtrArray *same, *different;      /* GStrv of two captions */
    GPtrArray *icon_captions, *icons; /* GStrv, by action */
    GPtrArray *words;
};

static GPtrArray *new_groups(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

lp_wordings *lp_wordings_new(void)
{
    lp_wordings *wordings = g_new(lp_wordings, 1);
    *wordings = (lp_wordings){.same = new_groups(),
                              .different = new_groups(),
                              .icon_captions = new_groups(),
                              .icons = new_groups(),
                              .words = g_ptr_array_new_with_free_func(g_free)};
    lp_thesaurus_init(&wordings->thesaurus);
    g_auto(GStrv) words = g_strsplit_set(strchr(lp_plain_words, '\n'), " \n", -1);
    for (char **word = words; *word; word++)
        if (strlen(*word) >= LEAST_WORD_BYTES)
            g_ptr_array_add(wordings->words, g_strdup(*word));
    g_auto(GStrv) halves = g_strsplit_set(strchr(lp_icon_names, '\n') + 1, "|\n", -1);
    for (char **half = halves; **half; half += 2) {
        g_ptr_array_add(wordings->icon_captions, g_strsplit(half[0], ",", -1));
        g_ptr_array_add(wordings->icons, g_strsplit(half[1], ",", -1));
    }
    return wordings;
}

void lp_wordings_free(lp_wordings *wordings)
{
    if (!wordings)
        return;
    lp_thesaurus_clear(&wordings->thesaurus);
    g_ptr_array_unref(wordings->same);
    g_ptr_array_unref(wordings->different);
    g_ptr_array_unref(wordings->icon_captions);
    g_ptr_array_unref(wordings->icons);
    g_ptr_array_unref(wordings->words);
    g_free(wordings);
}

static bool add_pair(lp_wordings *wordings, const char *line, lp_error *err)
{
    g_autoptr(json_object) record = lp_json_parse(line, strlen(line), err);
    if (!record)
        return false;
    const char *a = lp_json_string(record, "a"), *b = lp_json_string(record, "b");
    json_object *same = lp_json_member(record, "same");
    if (!a || !b || !json_object_is_type(same, json_type_boolean))
        return lp_fail(err, LP_E_INPUT, "expected the captions \"a\" and \"b\", and \"same\"");
    if (*a && *b && MAX(g_utf8_strlen(a, -1), g_utf8_strlen(b, -1)) <= MAX_CAPTION_CHARACTERS)
        g_ptr_array_add(json_object_get_boolean(same) ? wordings->same : wordings->different,
                        g_strdupv((char *[]){(char *)a, (char *)b, NULL}));
    return true;
}

bool lp_wordings_add_captions(lp_wordings *wordings, const char *path, lp_error *err)
{
    g_auto(GStrv) lines = lp_file_read_lines(path, err);
    for (size_t i = 0; lines && lines[i]; i++)
        if (*g_strstrip(lines[i]) && !add_pair(wordings, lines[i], err))
            return lp_error_prefix(err, "%s:%zu", path, i + 1);
    return lines;
}

static const char *one_of(GRand *random, char **group)
{
    return group[lp_pick(random, g_strv_length(group))];
}

static lp_rewording two_of(GRand *random, char **group)
{
    guint count = g_strv_length(group), first = lp_pick(random, count);
    return (lp_rewording){group[first], group[(first + 1 + lp_pick(random, count - 1)) % count]};
}

lp_rewording lp_wordings_captions(const lp_wordings *wordings, GRand *random, bool are_same)
{
    const GPtrArray *groups = are_same ? wordings->same : wordings->different;
    if (groups->len == 0 || lp_chance(random, thesaurus_share))
        groups = are_same ? wordings->thesaurus.synonyms : wordings->thesaurus.opposites;
    return two_of(random, groups->pdata[lp_pick(random, groups->len)]);
}

lp_rewording lp_wordings_icon(const lp_wordings *wordings, GRand *random, bool are_same,
                              bool from_icon)
{
    guint count = wordings->icons->len, first = lp_pick(random, count);
    guint second = are_same ? first : (first + 1 + lp_pick(random, count - 1)) % count;
    const GPtrArray *before = from_icon ? wordings->icons : wordings->icon_captions;
    const char *name = one_of(random, before->pdata[first]);
    return (lp_rewording){name, one_of(random, wordings->icons->pdata[second])};
}

const char *lp_wordings_word(const lp_wordings *wordings, GRand *random)
{
    return wordings->words->pdata[lp_pick(random, wordings->words->len)];
}
