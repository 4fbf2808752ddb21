/* What must hold for any test source, valid or not. The property test and the fuzzer share it. */
#ifndef FIX_LAWS_H
#define FIX_LAWS_H

#include "fix/fix.h"
#include "fix/reading/source.h"

static const char *const fix_paths[] = {"test_a.py", "test_a.java",  "test_a.ts",  "test_a.cs",
                                        "test_a.rb", "test_a.robot", "test_a.side"};

static inline lp_finding *fix_heal(const char *strategy, const char *value,
                                   const char *new_strategy, const char *suggestion)
{
    g_autoptr(json_object) json = json_object_new_object();
    lp_json_set_string(json, "strategy", strategy);
    lp_json_set_string(json, "value", value);
    lp_json_set_string(json, "new_strategy", new_strategy);
    lp_json_set_string(json, "suggestion", suggestion);
    return lp_finding_from_json(json);
}

/* A value that is spelled as a literal reads back as one token with that value. */
static inline bool fix_literal_reads_back(const char *path, char quote, bool utf8,
                                          const char *value)
{
    lp_source like = {.language = lp_language_of(path), .is_utf8 = utf8};
    g_autofree char *literal = lp_string_spell(&like, quote, value);
    g_autoptr(lp_source) source =
        lp_source_new(lp_patch_new(path, literal, strlen(literal)), like.language);
    return lp_source_count(source) == 1 && lp_text_equal(lp_source_token(source, 0)->text, value);
}

/* NULL if every law holds. */
static inline const char *fix_broken_law(const char *path, const char *bytes, size_t length)
{
    g_autoptr(GPtrArray) heals = g_ptr_array_new_with_free_func((GDestroyNotify)lp_finding_free);
    g_ptr_array_add(heals, fix_heal("css selector", "#a", "xpath", "//b[@c='\"']"));
    g_ptr_array_add(heals, fix_heal("css selector", "[id=\"a\"]", "playwright", "locator('#b')"));
    g_ptr_array_add(heals, fix_heal("xpath", "//a", "css selector", "[b='c']"));
    g_ptr_array_add(heals, fix_heal("playwright", "locator('#a')", "playwright", "getByText('b')"));
    g_ptr_array_add(heals, fix_heal("playwright", "getByText('a').first()", "css selector", "#b"));
    g_ptr_array_add(heals, fix_heal("xpath", "//li[.='a']", "xpath", "//p[@b][.='a']"));
    g_ptr_array_add(heals, fix_heal("playwright", "locator('.a').locator('text=b')", "playwright",
                                    "getByRole('row', { name: /b/i }).filter({ hasText: 'c' })"));
    for (lp_lead_kind kind = LP_STEP_OPEN; kind <= LP_STEP_SHADOW && length % 2; kind++) {
        lp_finding *heal = heals->pdata[(length + kind) % heals->len];
        lp_lead *lead = lp_leads_add(heal->steps, kind, "");
        lp_text_take(&lead->strategy, g_strdup(heal->strategy));
        lp_text_take(&lead->locator, g_strdup(heal->value));
    }
    lp_finding *named = heals->pdata[length % heals->len];
    lp_tests_add(named->tests, &(lp_test){"test_a", (char *)path, 1, LP_PASSED});
    g_autofree char *digest = lp_place_digest(bytes, length);
    named->places = lp_places_new();
    lp_places_add(&named->places, &(lp_place){(char *)path, 1 + (int)(length % 3), digest});
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    g_ptr_array_add(patches, lp_patch_new(path, bytes, length));
    g_autoptr(lp_fix) fix = lp_fix_plan_patches(heals, NULL, patches);
    g_autoptr(GString) patch = lp_fix_diff(fix); /* asserts that no edits overlap */

    const lp_source *source = fix->sources->pdata[0];
    for (int i = 0; i < lp_source_count(source); i++) {
        const lp_token *token = lp_source_token(source, i);
        if (token->start < lp_source_token(source, i - 1)->end || token->start >= token->end ||
            token->end > length)
            return "a token is empty, out of order or out of the file";
    }
    bool made = false;
    for (guint i = 0; i < fix->notes->len; i++)
        made |= g_array_index(fix->notes, lp_fix_note, i).verdict == LP_FIX_MADE;
    if (fix->notes->len < heals->len || made != (patch->len > 0))
        return "the notes do not account for the heals and the patch";
    return NULL;
}

#endif
