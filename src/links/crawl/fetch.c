/* The caller's thread owns the queues. A job is one hop at a time: a worker makes the request,
 * decides what comes next, and hands the job back. */
#include "links/crawl/fetch.h"

#include "base/limits.h"
#include "net/curl_handle.h"
#include "text/url.h"

#include <math.h>

typedef struct {
    GQueue waiting;
    GQueue connections; /* idle */
    int active;
    int timeouts;      /* in a row */
    bool listed;       /* in the fetcher's `ready` */
    gint64 not_before; /* monotonic microseconds */
    const char *given_up;
} host;

typedef struct {
    const lp_fetch *fetch;
    lp_link_request request;
    char *url;
    lp_zone first_zone;
    int redirects, retries;
    bool is_temporary; /* one of its redirects */
    host *server;
    CURL *connection;
    const char *skipped; /* why no request is to be made */
    /* What the last hop came to. */
    bool finished, timed_out;
    double pause_s;
} job;

struct lp_fetcher {
    const lp_link_options *options;
    const lp_policy *policy;
    GHashTable *hosts; /* by origin */
    GQueue ready;      /* hosts with jobs waiting */
    GAsyncQueue *returned;
    int active;
    lp_fetch_done *done;
    void *data;
};

static void close_connections(host *server)
{
    g_queue_clear_full(&server->connections, (GDestroyNotify)curl_easy_cleanup);
}

static void host_free(void *server)
{
    close_connections(server);
    g_free(server);
}

lp_fetcher *lp_fetcher_new(const lp_link_options *options, const lp_policy *policy)
{
    lp_fetcher *fetcher = g_new0(lp_fetcher, 1);
    fetcher->options = options;
    fetcher->policy = policy;
    fetcher->hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, host_free);
    fetcher->returned = g_async_queue_new();
    return fetcher;
}

void lp_fetcher_free(lp_fetcher *fetcher)
{
    if (!fetcher)
        return;
    g_hash_table_unref(fetcher->hosts);
    g_async_queue_unref(fetcher->returned);
    g_free(fetcher);
}

static bool stop(lp_link_answer *answer, lp_link_status verdict, char *reason)
{
    answer->verdict = verdict;
    answer->reason = reason;
    return false;
}

static bool follow_redirect(const lp_fetcher *fetcher, job *work, lp_link_answer *answer)
{
    g_autofree char *next = lp_url_resolve(work->url, answer->location);
    if (work->redirects++ == fetcher->options->max_redirects)
        return stop(answer, LP_LINK_BROKEN,
                    g_strdup_printf("a redirect loop, or more than the limit of %d redirects",
                                    fetcher->options->max_redirects));
    if (!next || strlen(next) > LP_MAX_URL_BYTES)
        return stop(answer, LP_LINK_BROKEN, g_strdup("redirects to a malformed address"));
    if (!lp_url_is_web(next))
        return stop(answer, LP_LINK_EXCLUDED, g_strdup("redirects away from the web"));
    if (lp_policy_excludes(fetcher->policy, next) &&
        !lp_policy_excludes(fetcher->policy, work->url))
        return stop(answer, LP_LINK_EXCLUDED, g_strdup("redirects to an excluded address"));
    work->request.reach = lp_policy_narrow(fetcher->policy, lp_zone_reach(answer->zone));
    work->is_temporary |= answer->status != 301 && answer->status != 308;
    g_free(work->url);
    work->url = g_steal_pointer(&next);
    return true;
}

static bool plan_retry(const lp_link_options *options, job *work, const lp_link_answer *answer)
{
    int allowed = answer->timed_out ? MIN(options->max_retries, 1) : options->max_retries;
    bool again = answer->transient && work->retries < allowed;
    if (answer->transient)
        work->pause_s = answer->retry_after_s;
    if (again && work->pause_s == 0)
        work->pause_s = MIN(ldexp(options->retry_wait_s, work->retries), LP_MAX_RETRY_WAIT_S);
    work->retries += again;
    return again && work->pause_s <= LP_MAX_RETRY_WAIT_S;
}

static void take_hop(void *item, void *data)
{
    job *work = item;
    lp_fetcher *fetcher = data;
    lp_link_answer answer = {0};
    work->request.url = work->url;
    work->pause_s = 0;
    if (work->skipped)
        stop(&answer, LP_LINK_UNVERIFIED, g_strdup(work->skipped));
    else
        answer = lp_http_get(work->connection, fetcher->options, fetcher->policy, &work->request);
    if (work->redirects == 0)
        work->first_zone = answer.zone;
    work->timed_out = answer.timed_out;
    work->finished = answer.location ? !follow_redirect(fetcher, work, &answer)
                                     : !plan_retry(fetcher->options, work, &answer);
    if (work->finished)
        fetcher->done(work->fetch->owner,
                      &(lp_fetched){work->url, work->first_zone, &answer,
                                    work->redirects && !work->is_temporary},
                      fetcher->data);
    lp_link_answer_clear(&answer);
    g_async_queue_push(fetcher->returned, work);
}

static void enqueue(lp_fetcher *fetcher, job *work)
{
    g_autofree char *origin = lp_url_origin(work->url);
    host *server = g_hash_table_lookup(fetcher->hosts, origin);
    if (!server)
        g_hash_table_insert(fetcher->hosts, g_steal_pointer(&origin), server = g_new0(host, 1));
    work->server = server;
    g_queue_push_tail(&server->waiting, work);
    if (!server->listed)
        g_queue_push_tail(&fetcher->ready, server);
    server->listed = true;
}

static gint64 microseconds(double seconds)
{
    return (gint64)(seconds * G_USEC_PER_SEC);
}

/* Starts what may start, and returns how long until a pause ends. Hosts are served in order, so
 * that few have connections open at a time. */
static gint64 start_jobs(lp_fetcher *fetcher, GThreadPool *workers)
{
    const lp_link_options *options = fetcher->options;
    gint64 now = g_get_monotonic_time(), wait = G_USEC_PER_SEC;
    for (GList *entry = fetcher->ready.head, *next;
         entry && fetcher->active < options->max_concurrency; entry = next) {
        next = entry->next;
        host *server = entry->data;
        while (server->waiting.length && server->active < options->host_concurrency &&
               fetcher->active < options->max_concurrency) {
            if (!server->given_up && server->not_before > now) {
                wait = MIN(wait, server->not_before - now);
                break;
            }
            job *work = g_queue_pop_head(&server->waiting);
            work->skipped = server->given_up;
            work->connection =
                server->connections.length ? g_queue_pop_head(&server->connections) : lp_curl_new();
            server->not_before = now + microseconds(options->host_interval_s);
            server->active++;
            fetcher->active++;
            g_thread_pool_push(workers, work, NULL);
        }
        server->listed = server->waiting.length > 0;
        if (!server->listed)
            g_queue_delete_link(&fetcher->ready, entry);
    }
    return wait;
}

static void take_back(lp_fetcher *fetcher, job *work)
{
    host *server = work->server;
    server->active--;
    fetcher->active--;
    g_queue_push_head(&server->connections, work->connection);
    server->timeouts = work->timed_out ? server->timeouts + 1 : 0;
    if (work->pause_s > LP_MAX_RETRY_WAIT_S)
        server->given_up = "not asked: the host wants a pause longer than the limit "
                           "of " G_STRINGIFY(LP_MAX_RETRY_WAIT_S) " s";
    else if (server->timeouts >= LP_MAX_HOST_TIMEOUTS)
        server->given_up =
            "not asked: the host timed out " G_STRINGIFY(LP_MAX_HOST_TIMEOUTS) " times in a row";
    else
        server->not_before =
            MAX(server->not_before, g_get_monotonic_time() + microseconds(work->pause_s));
    if (work->finished) {
        curl_slist_free_all(work->request.cookies);
        g_free(work->url);
    } else {
        enqueue(fetcher, work);
    }
    if (!server->active && !server->waiting.length)
        close_connections(server);
}

void lp_fetcher_run(lp_fetcher *fetcher, const GArray *fetches, lp_fetch_done *done, void *data)
{
    fetcher->done = done;
    fetcher->data = data;
    g_autofree job *jobs = g_new0(job, fetches->len);
    for (unsigned i = 0; i < fetches->len; i++) {
        const lp_fetch *fetch = &g_array_index(fetches, lp_fetch, i);
        jobs[i] = (job){.fetch = fetch,
                        .url = g_strdup(fetch->url),
                        .request = {.reach = fetch->reach, .any_body = fetch->any_body}};
        enqueue(fetcher, &jobs[i]);
    }
    const lp_link_options *options = fetcher->options;
    GThreadPool *workers = g_thread_pool_new(take_hop, fetcher, options->max_concurrency, 0, NULL);
    for (size_t finished = 0; finished < fetches->len;) {
        gint64 wait = start_jobs(fetcher, workers);
        job *work = g_async_queue_timeout_pop(fetcher->returned, (guint64)wait);
        if (!work)
            continue;
        take_back(fetcher, work);
        finished += work->finished;
        lp_link_progress(options, "Fetching", finished, fetches->len);
    }
    g_thread_pool_free(workers, false, true);
}
