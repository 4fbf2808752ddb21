#include "fix/fix.h"

#include "base/limits.h"
#include "edit/project_files.h"
#include "fix/plan.h"
#include "fix/reading/source.h"

lp_fix *lp_fix_plan_patches(const GPtrArray *findings, const GPtrArray *working, GPtrArray *patches)
{
    lp_fix *fix = g_new(lp_fix, 1);
    *fix = (lp_fix){
        lp_findings_group(findings), g_ptr_array_new_with_free_func((GDestroyNotify)lp_source_free),
        g_ptr_array_new(), g_array_new(false, false, sizeof(lp_fix_note)), g_string_chunk_new(256)};
    gsize count;
    g_autofree lp_patch **taken = (lp_patch **)g_ptr_array_steal(patches, &count);
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(fix->sources, lp_source_new(taken[i], lp_language_of(taken[i]->path)));

    lp_plan_heals(fix, working);
    for (gsize i = 0; i < count; i++) {
        if (taken[i]->edits->len)
            g_ptr_array_add(fix->patches, taken[i]);
        if (memchr(taken[i]->bytes, 0, taken[i]->length))
            g_array_append_val(fix->notes,
                               ((lp_fix_note){NULL, LP_FIX_OTHER_USE, taken[i]->path, 1,
                                              "it is not UTF-8 text; save it as UTF-8"}));
    }
    return fix;
}

static bool is_source(const char *path)
{
    return lp_language_of(path) != LP_NO_LANGUAGE;
}

/* Nobody writes lines this long, and a project's bundles are often most of its bytes. */
static bool is_bundle(lp_patch *patch)
{
    return lp_language_of(patch->path) == LP_JAVASCRIPT && patch->length > 16384 &&
           patch->length / lp_patch_line(patch, patch->length) > 500;
}

lp_fix *lp_fix_plan(const GPtrArray *findings, lp_store *store, const char *const *paths,
                    const char *const *exclude, lp_error *err)
{
    g_auto(GStrv) files = lp_project_files_list(paths, exclude, is_source, err);
    if (!files)
        return NULL;
    g_autoptr(GPtrArray) patches = g_ptr_array_new_with_free_func((GDestroyNotify)lp_patch_free);
    for (char **file = files; *file; file++) {
        if (!lp_language_of(*file)) {
            lp_fail(err, LP_E_UNSUPPORTED,
                    "%s is not Python, Java, JavaScript, TypeScript, C#, Ruby, Robot Framework or "
                    "Selenium IDE source",
                    *file);
            return NULL;
        }
        lp_patch *patch = lp_patch_read(*file, LP_MAX_SOURCE_BYTES, err);
        if (!patch)
            return NULL;
        if (is_bundle(patch))
            lp_patch_free(patch);
        else
            g_ptr_array_add(patches, patch);
    }
    g_autoptr(GPtrArray) working = lp_fix_working_locators(findings, store, err);
    return working ? lp_fix_plan_patches(findings, working, patches) : NULL;
}

GString *lp_fix_diff(const lp_fix *fix)
{
    GString *patch = g_string_new(NULL);
    for (guint i = 0; i < fix->patches->len; i++) {
        g_autoptr(GString) diff = lp_patch_diff(fix->patches->pdata[i]);
        g_string_append_len(patch, diff->str, (gssize)diff->len);
    }
    return patch;
}

void lp_fix_free(lp_fix *fix)
{
    if (!fix)
        return;
    g_ptr_array_unref(fix->findings);
    g_ptr_array_unref(fix->sources);
    g_ptr_array_unref(fix->patches);
    g_array_unref(fix->notes);
    g_string_chunk_free(fix->texts);
    g_free(fix);
}
