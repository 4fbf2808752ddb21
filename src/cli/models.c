#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/download.h"

#include <stdio.h>

enum { DEFAULT_STALL_S = 30 };

static const char *setting(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static bool is_on(const char *name)
{
    g_autofree char *value = g_ascii_strdown(setting(name) ? setting(name) : "0", -1);
    return lp_text_has_word("1 on yes true", value);
}

/* Where Hugging Face's own clients keep this revision of the model. */
static char *hub_cache_folder(const lp_model *model)
{
    g_autofree char *revision =
        g_strdup_printf("models--%s--%s/snapshots/%s", model->owner, model->name, model->revision);
    if (setting("HF_HUB_CACHE"))
        return g_build_filename(setting("HF_HUB_CACHE"), revision, NULL);
    if (setting("HF_HOME"))
        return g_build_filename(setting("HF_HOME"), "hub", revision, NULL);
    return g_build_filename(g_get_user_cache_dir(), "huggingface", "hub", revision, NULL);
}

static char *source_url(const lp_model *model, const lp_model_file *file, const char *from,
                        lp_error *err)
{
    g_autofree char *folder = from ? g_strdup(from) : hub_cache_folder(model);
    g_autofree char *relative = g_build_filename(folder, file->path, NULL);
    g_autofree char *local = g_canonicalize_filename(relative, NULL);
    if (from || lp_download_is_intact(file, local))
        return g_filename_to_uri(local, NULL, NULL);
    if (is_on("HF_HUB_OFFLINE")) {
        lp_fail(err, LP_E_IO, "HF_HUB_OFFLINE is set; copy the model with --from FOLDER");
        return NULL;
    }
    const char *endpoint =
        setting("HF_ENDPOINT") ? setting("HF_ENDPOINT") : "https://huggingface.co";
    return g_build_path("/", endpoint, model->owner, model->name, "resolve", model->revision,
                        file->path, NULL);
}

static bool fetch(const lp_model *model, const char *from, bool verify, lp_error *err)
{
    if (!verify && lp_model_is_fetched(model))
        return true;
    const char *timeout = setting("HF_HUB_DOWNLOAD_TIMEOUT");
    long stall_s = timeout ? g_ascii_strtoll(timeout, NULL, 10) : 0;
    lp_progress progress = {.label = model->name};
    g_autofree char *folder = lp_model_folder(model);
    for (const lp_model_file *file = model->files; file->path; file++) {
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        if (lp_download_is_intact(file, path))
            continue;
        g_autofree char *url = source_url(model, file, from, err);
        lp_download download = {url, setting("HF_TOKEN"), stall_s > 0 ? stall_s : DEFAULT_STALL_S,
                                is_on("HF_HUB_DISABLE_PROGRESS_BARS") ? NULL : &progress};
        if (!url || !lp_download_file(&download, file, path, err))
            return lp_error_prefix(err, "cannot fetch %s of %s", file->path, model->name);
    }
    lp_cli_say("%s is in %s", model->name, folder);
    return true;
}

static int fetch_all(char **names, const char *from, bool verify)
{
    for (char **name = names; *name; name++) {
        if (!lp_model_named(*name)) {
            lp_cli_say("no model is called '%s'; see 'limpet models list'", *name);
            return LP_EXIT_FAILED;
        }
    }
    if (from && g_strv_length(names) != 1) {
        lp_cli_say("name the one model that is in %s", from);
        return LP_EXIT_FAILED;
    }
    for (const lp_model *model = lp_models; model->name; model++) {
        lp_error err = {0};
        bool wanted =
            *names ? g_strv_contains((const char *const *)names, model->name) : model->is_default;
        if (wanted && !fetch(model, from, verify, &err))
            return lp_cli_fail(&err);
    }
    return LP_EXIT_CLEAN;
}

static int list(void)
{
    for (const lp_model *model = lp_models; model->name; model++) {
        size_t bytes = 0;
        for (const lp_model_file *file = model->files; file->path; file++)
            bytes += file->bytes;
        g_autofree char *folder = lp_model_folder(model);
        printf("%-38s %4zu MB  %-21s %s\n", model->name, bytes / 1000000, model->purpose,
               lp_model_is_fetched(model) ? folder : "not fetched");
    }
    return LP_EXIT_CLEAN;
}

int lp_command_models(int argc, char **argv)
{
    g_autofree char *from = NULL;
    gboolean verify = false;
    const GOptionEntry options[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, "Copy the model from a folder", "FOLDER"},
        {"verify", 0, 0, G_OPTION_ARG_NONE, &verify,
         "Check fetched files too, and replace damaged ones", NULL},
        {0},
    };
    const lp_usage usage = {"models", "list | fetch [NAME...]",
                            "Lists or downloads sentence encoders. With no name, fetch gets the "
                            "English and the multilingual one.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    if (lp_text_equal(argv[1], "fetch"))
        return fetch_all(argv + 2, from, verify);
    if (argc == 1 || (argc == 2 && lp_text_equal(argv[1], "list")))
        return list();
    lp_cli_say("usage: limpet models %s", usage.arguments);
    return LP_EXIT_FAILED;
}
