/* What a check of links is asked to do, and its result for one link. Plain data. */
#ifndef LP_LINKS_CONTENT_LINK_H
#define LP_LINKS_CONTENT_LINK_H

#include "base/adviser.h"

typedef enum {
    LP_LINK_OK,
    LP_LINK_BROKEN,
    LP_LINK_DRIFT,
    LP_LINK_SUSPECT,
    LP_LINK_UNVERIFIED,
    LP_LINK_EXCLUDED,
    LP_LINK_STATUSES
} lp_link_status;

/* What SemLink compares with the target. */
typedef enum { LP_CUE_ANCHOR, LP_CUE_SIDE, LP_CUE_ATTRIBUTES, LP_CUE_OCR, LP_CUES } lp_link_cue;

/* Passwords in addresses are masked. */
typedef struct {
    const char *source, *href, *url;
    const char *text;       /* what the link says, or "" */
    const char *reason;     /* "" where there is nothing to add to the status */
    const char *suggestion; /* the page that it probably meant, or NULL */
    const float *evidence;  /* for `with_evidence`, up to a NaN; or NULL */
    const float *scores;    /* SemLink's best for each of the LP_CUES, or NULL */
    float score;            /* the default method's, from 0 to 1; 0 where none was needed */
    int rating;             /* a language model's, from 1 to 5; or 0 */
    int line;
    lp_link_status status;
    bool is_sure;  /* the suggestion may take the place of `href` unread */
    bool is_known; /* a finding that the baseline lists */
} lp_link_result;

/* docs/links.md describes these under the names of their flags. Text and lists may be NULL. */
typedef struct {
    GStrv exclude, include, exclude_path, remap, header, basic_auth;
    char *root_dir, *base_url, *index_files, *fallback_extensions, *accept, *user_agent;
    char *http_proxy, *https_proxy, *no_proxy;
    char *method, *model, *store, *shard, *changed_since;
    char **environment;        /* for the browser of `render` */
    const lp_adviser *adviser; /* rates the unverified links; or NULL */
    gboolean offline, recursive, render, insecure, cache, accept_drift;
    gboolean no_fragments, no_ocr, with_evidence;
    gboolean exclude_loopback, exclude_private;
    int max_concurrency, host_concurrency, max_redirects, max_retries, max_depth, max_pages;
    double timeout_s, retry_wait_s, host_interval_s, max_cache_age_s;

    /* Both are called on the caller's thread, and may be NULL. */
    void (*progress)(const char *stage, size_t done, size_t total, void *listener);
    void (*notice)(const char *message, void *listener);
    void *listener;
} lp_link_options;

static inline void lp_link_progress(const lp_link_options *options, const char *stage, size_t done,
                                    size_t total)
{
    if (options->progress)
        options->progress(stage, done, total, options->listener);
}

static inline void lp_link_notice(const lp_link_options *options, const char *message)
{
    if (options->notice)
        options->notice(message, options->listener);
}

static inline bool lp_link_is_finding(const lp_link_result *link)
{
    return link->status == LP_LINK_BROKEN || link->status == LP_LINK_DRIFT ||
           link->status == LP_LINK_SUSPECT;
}

const char *lp_link_status_name(lp_link_status status);

#endif
