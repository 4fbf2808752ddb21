#include "edit/project_files.h"

#include "base/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

#define PACKAGE_FOLDERS "node_modules bower_components vendor site-packages __pycache__"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

typedef struct {
    const char *const *exclude;
    bool (*wanted)(const char *path);
    GStrvBuilder *files;
    GHashTable *seen; /* real paths */
} listing;

char *lp_project_files_ask_git(const char *folder, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "-C", folder, "-c", "core.fsmonitor=false", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *output = NULL;
    int status;
    bool ran = g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                            NULL, NULL, &output, NULL, &status, NULL);
    return ran && status == 0 ? g_steal_pointer(&output) : NULL;
}

char *lp_project_files_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return g_ascii_strdown(dot && !strchr(dot, '/') ? dot + 1 : "", -1);
}

/* Paths from `folder`, with no slash at the end. */
static GHashTable *ignored_by_git(const char *folder)
{
    GHashTable *ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *arguments[] = {"ls-files",           "--others",    "--ignored",
                               "--exclude-standard", "--directory", NULL};
    g_autofree char *output = lp_project_files_ask_git(folder, arguments);
    char *rest = output;
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        bool quoted = *line == '"';
        line[strlen(line) - quoted] = '\0';
        char *path = g_strcompress(line + quoted);
        if (g_str_has_suffix(path, "/"))
            path[strlen(path) - 1] = '\0';
        g_hash_table_add(ignored, path);
    }
    return ignored;
}

static bool is_excluded(const listing *list, const char *path)
{
    for (const char *const *glob = list->exclude; glob && *glob; glob++) {
        g_autofree char *clean = g_canonicalize_filename(*glob, "/");
        for (const char *tail = path; tail; tail = strchr(tail + 1, '/'))
            if (fnmatch(clean + 1, tail + (*tail == '/'), FNM_LEADING_DIR) == 0)
                return true;
    }
    return false;
}

static void add_file(listing *list, const char *path)
{
    if (is_excluded(list, path))
        return;
    char *real = realpath(path, NULL);
    if (g_hash_table_add(list->seen, real ? real : strdup(path)))
        g_strv_builder_add(list->files, g_str_has_prefix(path, "./") ? path + 2 : path);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool add_folder(listing *list, const char *folder, lp_error *err)
{
    g_autoptr(GHashTable) ignored = ignored_by_git(folder);
    char *roots[] = {(char *)folder, NULL};
    g_autoptr(FTS) walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        const char *inner = entry->fts_path + strlen(folder);
        if (entry->fts_level > 0 &&
            (*entry->fts_name == '.' || lp_text_has_word(PACKAGE_FOLDERS, entry->fts_name) ||
             g_hash_table_contains(ignored, inner + (*inner == '/')) ||
             is_excluded(list, entry->fts_path)))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            return lp_fail(err, LP_E_IO, "cannot read %s: %s", entry->fts_path,
                           g_strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && list->wanted(entry->fts_path))
            add_file(list, entry->fts_path);
    }
    return true;
}

GStrv lp_project_files_list(const char *const *paths, const char *const *exclude,
                            bool (*wanted)(const char *path), lp_error *err)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    listing list = {exclude, wanted, files, seen};
    for (; *paths; paths++) {
        struct stat status;
        if (stat(*paths, &status) != 0) {
            lp_fail(err, LP_E_IO, "cannot read %s: %s", *paths, g_strerror(errno));
            return NULL;
        }
        if (S_ISREG(status.st_mode)) {
            add_file(&list, *paths);
        } else if (!S_ISDIR(status.st_mode)) {
            lp_fail(err, LP_E_INPUT, "%s is neither a file nor a folder", *paths);
            return NULL;
        } else if (!add_folder(&list, *paths, err)) {
            return NULL;
        }
    }
    return g_strv_builder_end(files);
}
