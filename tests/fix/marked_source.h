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

#endif
