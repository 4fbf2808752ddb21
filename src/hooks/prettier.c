#include "hooks/prettier.h"

#include "base/json.h"
#include "os/process.h"

#include <unistd.h>

enum { PRETTIER_SECONDS = 600 };

extern const char lp_prettier_script[];

/* As Node would find it, but not beyond the repository: that one is not the project's. */
static char *find_prettier(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    for (;;) {
        g_autofree char *prettier = g_build_filename(folder, "node_modules/prettier", NULL);
        g_autofree char *manifest = g_build_filename(folder, "package.json", NULL);
        g_autofree char *repository = g_build_filename(folder, ".git", NULL);
        if (g_file_test(prettier, G_FILE_TEST_IS_DIR) && g_file_test(manifest, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&prettier);
        if (g_file_test(repository, G_FILE_TEST_EXISTS) || g_str_equal(folder, "/"))
            return NULL;
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
}

static json_object *describe(const lp_patch *patch)
{
    g_autofree char *path = g_canonicalize_filename(patch->path, NULL);
    g_autofree char *prettier = patch->edits->len ? find_prettier(path) : NULL;
    if (!prettier || !g_utf8_validate_len(patch->bytes, patch->length, NULL))
        return NULL;
    g_autoptr(GString) after = lp_patch_result(patch);
    json_object *job = lp_json_with("path", path);
    lp_json_set_string(job, "prettier", prettier);
    lp_json_set_string(job, "before", patch->bytes);
    lp_json_set_string(job, "after", after->str);
    return job;
}

/* The script answers in the same file, since a plugin may print. */
static json_object *ask_node(json_object *jobs)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("limpet-XXXXXX", &path, NULL);
    if (file < 0)
        return NULL;
    close(file);
    const char *command[] = {"node", "-e", lp_prettier_script, path, NULL};
    g_autofree char *printed =
        g_file_set_contents_full(path, lp_json_text(jobs), -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL)
            ? lp_process_output(command, NULL, PRETTIER_SECONDS)
            : NULL;
    json_object *answers = printed ? lp_json_read_file(path, json_type_array, NULL) : NULL;
    unlink(path);
    return answers;
}

bool lp_prettier_keep_satisfied(const GPtrArray *patches, lp_error *err)
{
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    g_autoptr(json_object) jobs = json_object_new_array();
    for (guint i = 0; i < patches->len; i++) {
        json_object *job = describe(patches->pdata[i]);
        if (job) {
            json_object_array_add(jobs, job);
            g_ptr_array_add(asked, patches->pdata[i]);
        }
    }
    if (!asked->len)
        return true;
    g_autoptr(json_object) answers = ask_node(jobs);
    if (!answers)
        return lp_fail(err, LP_E_IO, "node could not run the project's Prettier");
    bool formatted = true;
    for (guint i = 0; i < asked->len; i++) {
        lp_patch *patch = asked->pdata[i];
        const char *text = lp_json_string(lp_json_item(answers, i), "text");
        const char *error = lp_json_string(lp_json_item(answers, i), "error");
        if (text)
            lp_patch_become(patch, text);
        else if (error && formatted)
            formatted = lp_fail(err, LP_E_IO, "Prettier failed on %s: %s", patch->path, error);
    }
    return formatted;
}
