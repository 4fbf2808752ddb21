/* Test source in which «old→new» marks what a fix must change. */
#ifndef TEST_MARKED_SOURCE_H
#define TEST_MARKED_SOURCE_H

#include "support/support.h"

#include "fuzz/fix_laws.h"

#define CSS "css selector"
#define PW "playwright"

static inline char *one_side(const char *text, const char *side)
{
    g_autoptr(GRegex) mark = g_regex_new("«(.*?)→(.*?)»", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return g_regex_replace(mark, text, -1, 0, side, 0, NULL);
}

static inline GPtrArray *new_findings(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
}

static inline lp_fix *plan_text(const GPtrArray *heals, const GPtrArray *working, const char *path,
                                const char *text)
{
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    g_ptr_array_add(patches, lp_patch_new(path, text, strlen(text)));
    return lp_fix_plan_patches(heals, working, patches);
}

static inline const char *first_refusal(const lp_fix *fix)
{
    for (guint i = 0; i < fix->notes->len; i++)
        if (g_array_index(fix->notes, lp_fix_note, i).verdict == LP_FIX_REFUSED)
            return g_array_index(fix->notes, lp_fix_note, i).reason;
    return "";
}

/* The first refusal must have the words of `refusal`; with NULL or "" there must be none. A second
 * fix must change nothing. */
static inline void expect_fix(const GPtrArray *heals, const GPtrArray *working, const char *path,
                              const char *text, const char *refusal)
{
    g_autofree char *before = one_side(text, "\\1"), *want = one_side(text, "\\2");
    g_autoptr(lp_fix) fix = plan_text(heals, working, path, before);
    if (refusal && *refusal ? !strstr(first_refusal(fix), refusal) : *first_refusal(fix))
        fail_msg("the refusal is: %s", first_refusal(fix));
    g_autoptr(GString) after = lp_patch_result(((lp_source *)fix->sources->pdata[0])->patch);
    assert_string_equal(after->str, want);
    g_autoptr(lp_fix) again = plan_text(heals, working, path, want);
    assert_int_equal(again->patches->len, 0);
}

static inline void add_working(GPtrArray *working, const char *strategy, const char *value)
{
    lp_finding *other = fix_heal(strategy, value, "", "");
    other->kind = LP_REFUSED;
    other->works_elsewhere = true;
    g_ptr_array_add(working, other);
}

/* Joins parts of a table's marked sources, the first of which is `*text`, into files at the paths.
 */
static inline void expect_laws_of_splices(const char *const *text, size_t rows, size_t row_size,
                                          const char *const *paths, size_t path_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (size_t round = 0; round < 1400; round++) {
        g_autoptr(GString) file = g_string_new(NULL);
        for (int i = 0; i < 6; i++) {
            size_t index = (size_t)g_rand_int_range(random, 0, (int)rows);
            g_autofree char *row = one_side(text[index * row_size / sizeof *text], "\\1");
            g_string_append(file,
                            row + (i % 2 ? g_rand_int_range(random, 0, (int)strlen(row)) : 0));
        }
        const char *law = fix_broken_law(paths[round % path_count], file->str, file->len);
        if (law)
            fail_msg("%s: %s", law, file->str);
    }
}

#endif
