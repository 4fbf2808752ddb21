/* Fetches a file whose size and checksum are known. */
#ifndef LP_CLI_COMMON_DOWNLOAD_H
#define LP_CLI_COMMON_DOWNLOAD_H

#include "cli/common/progress.h"
#include "embed/catalog.h"

typedef struct {
    const char *url;       /* http, https or file */
    const char *token;     /* a bearer token for the URL's own host, or NULL */
    long stall_s;          /* how long to wait for a connection, or for more data */
    lp_progress *progress; /* or NULL */
} lp_download;

/* `path` appears only when all its bytes are there and right. */
bool lp_download_file(const lp_download *download, const lp_model_file *file, const char *path,
                      lp_error *err);

bool lp_download_is_intact(const lp_model_file *file, const char *path);

#endif
