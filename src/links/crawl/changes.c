#include "links/crawl/changes.h"

#include "base/text.h"
#include "edit/project_files.h"
#include "text/url.h"

enum { MOST_ASKED = 2000 };

/* Git quotes a name that has odd characters. */
static GStrv read_names(const char *output)
{
    GStrv names = g_strsplit(output ? output : "", "\n", -1);
    for (char **name = names; *name; name++) {
        if (**name != '"')
            continue;
        (*name)[strlen(*name) - 1] = '\0';
        lp_text_take(name, g_strcompress(*name + 1));
    }
    return names;
}

GHashTable *lp_changed_files(const char *commit, lp_error *err)
{
    g_autofree char *way_up =
        lp_project_files_ask_git(".", (const char *[]){"rev-parse", "--show-cdup", NULL});
    g_autofree char *top = way_up ? g_canonicalize_filename(g_strchomp(way_up), NULL) : NULL;
    g_autofree char *differing =
        top && *commit != '-'
            ? lp_project_files_ask_git(top, (const char *[]){"diff", "--name-only", "--no-renames",
                                                             "--merge-base", commit, "--", NULL})
            : NULL;
    if (!differing) {
        lp_fail(err, LP_E_INPUT,
                "git cannot compare this folder with '%s'; in CI, fetch enough history for that",
                commit);
        return NULL;
    }
    g_autofree char *new = lp_project_files_ask_git(
        top, (const char *[]){"ls-files", "--others", "--exclude-standard", NULL});
    g_autofree char *all = g_strconcat(differing, new, NULL);
    g_auto(GStrv) names = read_names(all);
    GHashTable *changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **name = names; *name && **name; name++) {
        g_autofree char *path = g_build_filename(top, *name, NULL);
        char *url = lp_url_from_path(path);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            g_hash_table_add(changed, lp_url_page_name(url));
        g_hash_table_add(changed, url);
    }
    return changed;
}

bool lp_changed_files_touch(GHashTable *changed, const char *url, bool is_missing)
{
    g_autofree char *name = is_missing ? lp_url_page_name(url) : NULL;
    return g_hash_table_contains(changed, name ? name : url);
}

static char *missing_path(const lp_link *link, const char *repository)
{
    g_autofree char *path = !link->settled && link->target->is_missing && link->source->site
                                ? lp_url_to_path(link->target->url)
                                : NULL;
    return path && lp_path_is_within(path, repository ? repository : link->source->site->repository)
               ? g_steal_pointer(&path)
               : NULL;
}

void lp_excuse_built_files(const GPtrArray *links)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(2, g_free, true);
    g_ptr_array_add(arguments, g_strdup("check-ignore"));
    g_ptr_array_add(arguments, g_strdup("--no-index"));
    const char *repository = NULL;
    for (unsigned i = 0; i < links->len && arguments->len < MOST_ASKED; i++) {
        char *path = missing_path(links->pdata[i], repository);
        if (!path)
            continue;
        repository =
            repository ? repository : ((lp_link *)links->pdata[i])->source->site->repository;
        g_ptr_array_add(arguments, path);
    }
    g_autofree char *output =
        repository ? lp_project_files_ask_git(repository, (const char **)arguments->pdata) : NULL;
    g_auto(GStrv) ignored = read_names(output);
    for (unsigned i = 0; output && i < links->len; i++) {
        g_autofree char *path = missing_path(links->pdata[i], repository);
        if (path && g_strv_contains((const char **)ignored, path))
            lp_link_settle(links->pdata[i], LP_LINK_UNVERIFIED,
                           "git ignores its file, so a build may make it");
    }
}
