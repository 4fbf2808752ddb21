/* What must hold for any template, valid or not. The property test and the fuzzer share it. */
#ifndef HOOKS_LAWS_H
#define HOOKS_LAWS_H

#include "hooks/hooks.h"

#include <string.h>

static inline lp_template *hooks_scanned(const char *path, const GString *text)
{
    return lp_template_new(lp_patch_new(path, text->str, text->len), LP_DIALECT_NONE, false);
}

static inline GString *hooks_injected(const char *path, const GString *text)
{
    g_autoptr(lp_template) template = hooks_scanned(path, text);
    g_autoptr(GPtrArray) templates = g_ptr_array_new();
    g_autoptr(GArray) no_copies = g_array_new(false, false, sizeof(lp_hook_copy));
    g_ptr_array_add(templates, template);
    lp_hooks_inject(templates, no_copies, true);
    g_string_free(lp_patch_diff(template->patch), true);
    return lp_patch_result(template->patch);
}

static inline GString *hooks_stripped(const char *path, const GString *text)
{
    g_autoptr(lp_template) template = hooks_scanned(path, text);
    lp_hooks_strip(template);
    return lp_patch_result(template->patch);
}

/* NULL if every law holds. */
static inline const char *hooks_broken_law(const char *path, const char *bytes, size_t length)
{
    g_autoptr(GString) original = g_string_new_len(bytes, (gssize)length);
    g_autoptr(GString) once = hooks_injected(path, original);
    g_autoptr(GString) twice = hooks_injected(path, once);
    g_autoptr(GString) restored = hooks_stripped(path, once);
    g_autoptr(GString) bare = hooks_stripped(path, original);
    if (!g_string_equal(once, twice))
        return "a second injection changes the text";
    if (g_string_equal(bare, original) && !g_string_equal(restored, original))
        return "stripping does not restore the text";
    return NULL;
}

#endif
