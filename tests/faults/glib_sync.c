/* Linked into builds with ThreadSanitizer, which cannot see that GLib's futexes order anything.
 * Each function calls GLib's own, and says what it orders. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

/* GLib looks this up once, under a guard that is inside it. */
__attribute__((constructor)) static void find_temporary_folder(void)
{
    (void)*(volatile const char *)g_get_tmp_dir();
}

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return signalled;
}

static void *handed_over(void *data)
{
    if (data)
        __tsan_release(data);
    return data;
}

static void *taken_over(void *data)
{
    if (data)
        __tsan_acquire(data);
    return data;
}

void g_async_queue_push(GAsyncQueue *queue, void *data)
{
    REAL(g_async_queue_push)(queue, handed_over(data));
}

void g_async_queue_push_front(GAsyncQueue *queue, void *item)
{
    REAL(g_async_queue_push_front)(queue, handed_over(item));
}

void *g_async_queue_pop(GAsyncQueue *queue)
{
    return taken_over(REAL(g_async_queue_pop)(queue));
}

void *g_async_queue_try_pop(GAsyncQueue *queue)
{
    return taken_over(REAL(g_async_queue_try_pop)(queue));
}

void *g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
    return taken_over(REAL(g_async_queue_timeout_pop)(queue, timeout));
}

typedef struct {
    GFunc work;
    void *shared;
} pool_work;

static void work_in_order(void *data, void *user_data)
{
    const pool_work *pool = user_data;
    taken_over(data);
    pool->work(data, pool->shared);
    handed_over(user_data);
}

GThreadPool *g_thread_pool_new(GFunc func, void *user_data, int max_threads, gboolean exclusive,
                               GError **error)
{
    pool_work *pool = g_memdup2(&(pool_work){func, user_data}, sizeof *pool);
    /* A worker that had no job may free the pool, under a lock that is taken inside GLib. */
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    GThreadPool *made = REAL(g_thread_pool_new)(work_in_order, pool, max_threads, exclusive, error);
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
    return made;
}

gboolean g_thread_pool_push(GThreadPool *pool, void *data, GError **error)
{
    return REAL(g_thread_pool_push)(pool, handed_over(data), error);
}

/* The last worker frees the pool after this has read it, under a lock that is taken inside GLib. */
__attribute__((no_sanitize("thread"))) void g_thread_pool_free(GThreadPool *pool,
                                                               gboolean immediate, gboolean wait_)
{
    void *work = pool->user_data;
    REAL(g_thread_pool_free)(pool, immediate, wait_);
    if (wait_)
        g_free(taken_over(work));
}

static _Thread_local GThreadFunc first_call;
static _Thread_local GOnce *first_once;

static void *call_first(void *argument)
{
    GOnce *once = first_once;
    void *result = first_call(argument);
    handed_over((void *)&once->status);
    return result;
}

void *g_once_impl(GOnce *once, GThreadFunc func, void *arg)
{
    first_call = func;
    first_once = once;
    void *result = REAL(g_once_impl)(once, call_first, arg);
    taken_over((void *)&once->status);
    return result;
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean is_first = REAL(g_once_init_enter)(location);
    taken_over((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    REAL(g_once_init_leave)(handed_over((void *)location), result);
}

static _Thread_local GDestroyNotify last_call;

static void call_last(void *box)
{
    last_call(taken_over(box));
}

void g_atomic_rc_box_release_full(void *mem_block, GDestroyNotify clear_func)
{
    last_call = clear_func;
    REAL(g_atomic_rc_box_release_full)(handed_over(mem_block), call_last);
}

/* The links of a GAsyncQueue are made and freed under a lock that is taken inside GLib. */
// NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
const char *__tsan_default_suppressions(void)
{
    return "race:g_queue_pop_tail\n";
}
