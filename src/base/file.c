#include "base/file.h"

#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static bool fail_with_errno(lp_error *err, const char *verb, const char *path)
{
    return lp_fail(err, LP_E_IO, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

char *lp_file_read(const char *path, size_t max_bytes, size_t *length, lp_error *err)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    if (!file) {
        fail_with_errno(err, "read", path);
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;) {
        if (bytes->len + count > max_bytes) {
            lp_fail(err, LP_E_LIMIT, "%s is larger than the limit of %zu MiB", path,
                    max_bytes / LP_MIB);
            return NULL;
        }
        g_string_append_len(bytes, block, (gssize)count);
    }
    if (ferror(file)) {
        fail_with_errno(err, "read", path);
        return NULL;
    }
    *length = bytes->len;
    return g_string_free(g_steal_pointer(&bytes), false);
}

/* Linear, unlike g_strsplit under a sanitizer, and it knows all three line endings. */
static GStrv split_lines(const char *text)
{
    GPtrArray *lines = g_ptr_array_new();
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        g_ptr_array_add(lines, g_strndup(text, length));
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, false);
}

GString *lp_file_read_text(const char *path, lp_error *err)
{
    size_t length;
    g_autofree char *bytes = lp_file_read(path, LP_MAX_TEXT_FILE_BYTES, &length, err);
    if (!bytes)
        return NULL;
    const char *charset = lp_text_marked_charset(bytes, length);
    if (!charset && !g_utf8_validate_len(bytes, length, NULL)) {
        lp_fail(err, LP_E_INPUT, "%s is not UTF-8 text; save it as UTF-8", path);
        return NULL;
    }
    return lp_text_decode(bytes, length, charset ? charset : "UTF-8", err);
}

GStrv lp_file_read_lines(const char *path, lp_error *err)
{
    g_autoptr(GString) text = lp_file_read_text(path, err);
    return text ? split_lines(text->str) : NULL;
}

bool lp_file_write(const char *path, const char *bytes, size_t length, lp_error *err)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        g_autoptr(FILE) file = fopen(path, "wbe");
        return (file && fwrite(bytes, 1, length, file) == length && fflush(file) == 0) ||
               fail_with_errno(err, "write", path);
    }
    g_autofree char *behind_links = exists ? realpath(path, NULL) : NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(behind_links ? behind_links : path, bytes, (gssize)length,
                                  G_FILE_SET_CONTENTS_CONSISTENT,
                                  exists ? (int)(status.st_mode & 0777) : 0666, &error))
        return lp_fail(err, LP_E_IO, "cannot write %s: %s", path, error->message);
    return !exists || chmod(path, status.st_mode & 07777) == 0 ||
           fail_with_errno(err, "keep the mode of", path);
}

bool lp_file_make_folder(const char *path, lp_error *err)
{
    return g_mkdir_with_parents(path, 0777) == 0 || fail_with_errno(err, "make", path);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void lp_file_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
