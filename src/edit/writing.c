#include "edit/writing.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const lp_patch *patch;
    GString *text;
    char *file, *draft; /* the first is behind any symbolic links */
    bool is_in_place;   /* a new file would lack its other names or its owner */
    lp_error error;
} write_job;

static bool fail_for(write_job *job, const char *cause)
{
    return lp_fail(&job->error, LP_E_IO, "cannot write %s: %s", job->patch->path, cause);
}

static bool is_as_read(const lp_patch *patch)
{
    size_t length;
    g_autofree char *bytes = lp_file_read(patch->path, patch->length, &length, NULL);
    return bytes && length == patch->length && memcmp(bytes, patch->bytes, length) == 0;
}

/* Closes the file. */
static bool fill(write_job *job, int file)
{
    const GString *text = job->text;
    size_t done = 0;
    for (ssize_t count;
         done < text->len && (count = write(file, text->str + done, text->len - done)) > 0;)
        done += (size_t)count;
    bool is_whole = done == text->len && ftruncate(file, (off_t)done) == 0 && fsync(file) == 0;
    if (!is_whole)
        fail_for(job, g_strerror(errno));
    close(file);
    return is_whole;
}

/* A draft also shows that there is room for a file that is then written in place. */
static bool draft(write_job *job)
{
    struct stat status;
    job->file = realpath(job->patch->path, NULL);
    if (!job->file || stat(job->file, &status) != 0)
        return fail_for(job, g_strerror(errno));
    if (!(status.st_mode & 0222) || access(job->file, W_OK) != 0)
        return fail_for(job, "it is read-only");
    if (!is_as_read(job->patch))
        return fail_for(job, "it has changed since it was read");
    g_autofree char *name = g_strconcat(job->file, ".XXXXXX", NULL);
    int file = g_mkstemp(name);
    if (file < 0)
        return fail_for(job, g_strerror(errno));
    job->draft = g_steal_pointer(&name);
    job->text = lp_patch_result(job->patch);
    job->is_in_place = status.st_nlink > 1 || fchown(file, status.st_uid, status.st_gid) != 0 ||
                       fchmod(file, status.st_mode & 07777) != 0;
    return fill(job, file);
}

static void run_draft(void *job, void *data G_GNUC_UNUSED)
{
    draft(job);
}

static bool publish(write_job *job)
{
    g_autofree char *name = g_steal_pointer(&job->draft);
    if (!job->is_in_place && rename(name, job->file) == 0)
        return true;
    unlink(name);
    int file = open(job->file, O_WRONLY | O_CLOEXEC);
    return file >= 0 ? fill(job, file) : fail_for(job, g_strerror(errno));
}

bool lp_patches_write(const GPtrArray *patches, lp_error *err)
{
    sigset_t all, earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    /* Each draft waits for the disk, which can serve many of them with one flush. */
    enum { WRITERS = 32 };
    g_autofree write_job *jobs = g_new0(write_job, patches->len);
    GThreadPool *writers = g_thread_pool_new(run_draft, NULL, WRITERS, false, NULL);
    for (guint i = 0; i < patches->len; i++) {
        jobs[i].patch = patches->pdata[i];
        if (jobs[i].patch->edits->len)
            g_thread_pool_push(writers, &jobs[i], NULL);
    }
    g_thread_pool_free(writers, false, true);
    bool are_drafted = true, are_written = true;
    for (guint i = 0; i < patches->len && are_drafted; i++)
        if (jobs[i].error.code != LP_OK)
            are_drafted = lp_fail(err, LP_E_IO, "%s; no file was changed", jobs[i].error.message);
    for (guint i = 0; i < patches->len; i++) {
        write_job *job = &jobs[i];
        if (job->draft && !are_drafted)
            unlink(job->draft);
        else if (job->draft && !publish(job))
            are_written = lp_fail(err, LP_E_IO, "%s", job->error.message);
        if (job->text)
            g_string_free(job->text, true);
        g_free(job->draft);
        g_free(job->file);
    }
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    return are_drafted && are_written;
}
