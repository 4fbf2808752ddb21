#include "cli/common/download.h"

#include "base/text.h"
#include "net/curl_handle.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    FILE *out;
    size_t written, wanted;
    lp_progress *progress;
} sink;

static size_t receive(char *bytes, size_t size G_GNUC_UNUSED, size_t length, void *data)
{
    sink *to = data;
    to->written += length;
    if (to->progress)
        lp_progress_show(to->progress, to->written, to->wanted);
    return to->written > to->wanted ? 0 : fwrite(bytes, 1, length, to->out);
}

static bool transfer(const lp_download *download, sink *to, lp_error *err)
{
    char detail[CURL_ERROR_SIZE] = "";
    CURL *curl = lp_curl_new();
    curl_easy_setopt(curl, CURLOPT_URL, download->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https,file");
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "limpet/" LP_VERSION);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, download->stall_s);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, download->stall_s);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, to);
    if (download->token) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, download->token);
    }
    CURLcode result = curl_easy_perform(curl);
    int write_error = errno;
    curl_easy_cleanup(curl);
    if (to->progress)
        lp_progress_clear(to->progress);
    if (to->written > to->wanted)
        return lp_fail(err, LP_E_INPUT, "it is longer than the expected %zu bytes", to->wanted);
    if (result == CURLE_WRITE_ERROR || fflush(to->out) != 0)
        return lp_fail(err, LP_E_IO, "cannot save it: %s",
                       g_strerror(result ? write_error : errno));
    return result == CURLE_OK ||
           lp_fail(err, LP_E_IO, "%s", *detail ? detail : lp_curl_explain(result));
}

bool lp_download_is_intact(const lp_model_file *file, const char *path)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, false, NULL);
    if (!mapped || g_mapped_file_get_length(mapped) != file->bytes)
        return false;
    g_autofree char *sum = g_compute_checksum_for_data(
        G_CHECKSUM_SHA256, (const guchar *)g_mapped_file_get_contents(mapped), file->bytes);
    return lp_text_equal(sum, file->sha256);
}

static bool save(const lp_download *download, const lp_model_file *file, const char *path,
                 lp_error *err)
{
    g_autofree char *partial = g_strconcat(path, ".part", NULL);
    sink to = {fopen(partial, "we"), 0, file->bytes, download->progress};
    if (!to.out)
        return lp_fail(err, LP_E_IO, "%s: %s", partial, g_strerror(errno));
    bool saved = transfer(download, &to, err);
    fclose(to.out);
    if (saved && !lp_download_is_intact(file, partial))
        saved = lp_fail(err, LP_E_INPUT, "its SHA-256 checksum is not %s", file->sha256);
    if (saved && rename(partial, path) != 0)
        saved = lp_fail(err, LP_E_IO, "%s: %s", path, g_strerror(errno));
    unlink(partial);
    return saved;
}

bool lp_download_file(const lp_download *download, const lp_model_file *file, const char *path,
                      lp_error *err)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int lock = g_mkdir_with_parents(folder, 0777) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return lp_fail(err, LP_E_IO, "%s: %s", folder, g_strerror(errno));
    flock(lock, LOCK_EX); /* parallel jobs may share one cache folder */
    bool saved = lp_download_is_intact(file, path) || save(download, file, path, err);
    close(lock);
    return saved;
}
