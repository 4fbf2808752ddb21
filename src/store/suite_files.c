#include "store/suite_files.h"

#include "base/file.h"
#include "base/limits.h"
#include "os/machine.h"

#include <stdlib.h>
#include <sys/stat.h>

struct lp_suite_files {
    int64_t start;     /* in microseconds since 1970 */
    GHashTable *known; /* path -> its relative path and its digest, or no strings */
};

lp_suite_files *lp_suite_files_new(void)
{
    lp_suite_files files = {
        g_get_real_time(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev)};
    return g_memdup2(&files, sizeof files);
}

void lp_suite_files_free(lp_suite_files *files)
{
    if (!files)
        return;
    g_hash_table_unref(files->known);
    g_free(files);
}

static char *from_here(const char *path)
{
    g_autofree char *here = realpath(".", NULL), *real = realpath(path, NULL);
    if (!here || !real)
        return NULL;
    g_auto(GStrv) from = g_strsplit(here + 1, "/", -1), to = g_strsplit(real + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] && to[shared] && strcmp(from[shared], to[shared]) == 0)
        shared++;
    g_autofree char *rest = g_strjoinv("/", to + shared);
    GString *relative = g_string_new(rest);
    while (from[shared++])
        g_string_prepend(relative, "../");
    return g_string_free(relative, false);
}

static bool is_as_it_was(const lp_suite_files *files, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 <= files->start;
}

static GStrv describe(const lp_suite_files *files, const char *path)
{
    GStrv facts = g_new0(char *, 3);
    size_t length = 0;
    g_autofree char *bytes = g_path_is_absolute(path) && is_as_it_was(files, path)
                                 ? lp_file_read(path, LP_MAX_SOURCE_BYTES, &length, NULL)
                                 : NULL;
    g_autofree char *relative = bytes ? from_here(path) : NULL;
    if (relative && g_utf8_validate(relative, -1, NULL)) {
        facts[0] = g_steal_pointer(&relative);
        facts[1] = lp_place_digest(bytes, length);
    }
    return facts;
}

void lp_suite_files_note(lp_suite_files *files, const char *path, int line, GPtrArray **places)
{
    GStrv facts = path ? g_hash_table_lookup(files->known, path) : NULL;
    if (path && !facts && *places && g_hash_table_size(files->known) < LP_MAX_SUITE_FILES)
        g_hash_table_insert(files->known, g_strdup(path), facts = describe(files, path));
    lp_places_add(places, facts ? &(lp_place){facts[0], line, facts[1]} : NULL);
}
