#include "lab/measure/folds.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "lab/measure/records.h"

static void file_free(void *data)
{
    lp_saved_model *file = data;
    g_free(file->path);
    g_free(file->text);
    lp_match_model_free(file->model);
    g_free(file);
}

static bool add_file(GPtrArray *files, const char *path, lp_error *err)
{
    lp_saved_model *file = g_new0(lp_saved_model, 1);
    g_ptr_array_add(files, file);
    file->path = g_strdup(path);
    file->text = lp_file_read(path, LP_MAX_TEXT_FILE_BYTES, &file->length, err);
    return file->text && ((file->model = lp_match_model_read(file->text, file->length, err)) ||
                          lp_error_prefix(err, "%s", path));
}

static bool add_path(GPtrArray *files, const char *path, lp_error *err)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return add_file(files, path, err);
    guint before = files->len;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *inside = g_build_filename(path, name, NULL);
        if (name[0] != '.' && g_str_has_suffix(name, ".model") && !add_file(files, inside, err))
            return false;
    }
    return files->len > before ||
           lp_fail(err, LP_E_INPUT, "%s has no *.model; 'limpet train --keep-folds' writes them",
                   path);
}

static int compare_files(const void *a, const void *b)
{
    return strcmp((*(lp_saved_model *const *)a)->path, (*(lp_saved_model *const *)b)->path);
}

GPtrArray *lp_folds_load(char **paths, lp_error *err)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(file_free);
    for (; paths && *paths; paths++)
        if (!add_path(files, *paths, err))
            return NULL;
    g_ptr_array_sort(files, compare_files);
    return g_steal_pointer(&files);
}

const lp_saved_model *lp_folds_pick(const GPtrArray *files, const char *matcher, const char *site,
                                    const char **training)
{
    const lp_saved_model *whole = NULL, *fold = NULL;
    guint fold_count = 0;
    for (guint i = 0; i < files->len; i++) {
        const lp_saved_model *file = files->pdata[i];
        if (!lp_text_equal(file->model->matcher, matcher))
            continue;
        if (g_strv_contains((const char *const *)file->model->left_out, site)) {
            *training = LP_OUT_OF_FOLD;
            return file;
        }
        fold_count += *file->model->left_out != NULL;
        *(*file->model->left_out ? &fold : &whole) = file;
    }
    /* Between them, the folds of a training name all of its sites. One alone does not. */
    *training = fold_count > 1 ? LP_HELD_OUT : whole || fold ? LP_GIVEN_MODEL : LP_BUILT_IN;
    return whole ? whole : fold;
}
