#include "proxy/recorder.h"

#include "base/text.h"
#include "capture/capture.h"
#include "proxy/relative.h"
#include "webdriver/protocol.h"

enum { SCRIPT_MS = 5000, MAX_GLANCE_CREDIT = 8 };

struct lp_recorder {
    lp_run *run;
    lp_client *driver;
    const char *session;
    GPtrArray *finds;   /* lp_find */
    GPtrArray *results; /* for each, its Find of capture.js */
    int suite_script_ms;
    bool can_glance;
    int glance_credit; /* pages that differ on every load use it up */
    GThread *judging;
};

lp_recorder *lp_recorder_new(lp_run *run, lp_client *driver, const char *session,
                             json_object *capabilities)
{
    lp_recorder *recorder = g_new(lp_recorder, 1);
    *recorder = (lp_recorder){run,
                              driver,
                              session,
                              g_ptr_array_new_with_free_func((GDestroyNotify)lp_find_unref),
                              g_ptr_array_new_with_free_func(lp_json_release),
                              INT_MAX,
                              lp_json_member(capabilities, "goog:chromeOptions"),
                              MAX_GLANCE_CREDIT,
                              NULL};
    return recorder;
}

void lp_recorder_free(lp_recorder *recorder)
{
    if (!recorder)
        return;
    g_ptr_array_unref(recorder->finds);
    g_ptr_array_unref(recorder->results);
    g_free(recorder);
}

void lp_recorder_add(lp_recorder *recorder, lp_find *find, json_object *scope,
                     json_object *elements)
{
    g_ptr_array_add(recorder->finds, lp_find_ref(find));
    g_ptr_array_add(recorder->results, lp_observe_describe_find(find, scope, elements));
}

void lp_recorder_add_failure(lp_recorder *recorder, lp_find *find, json_object *scope,
                             const char *element)
{
    g_autoptr(json_object) elements = json_object_new_array();
    json_object_array_add(elements, lp_json_with(LP_ELEMENT_KEY, element));
    lp_recorder_add(recorder, find, scope, elements);
    json_object_object_add(recorder->results->pdata[recorder->results->len - 1], "failed",
                           json_object_new_boolean(true));
}

size_t lp_recorder_waiting(const lp_recorder *recorder)
{
    return recorder->finds->len;
}

void lp_recorder_drop(lp_recorder *recorder)
{
    if (recorder->judging)
        g_thread_join(g_steal_pointer(&recorder->judging));
    g_ptr_array_set_size(recorder->finds, 0);
    g_ptr_array_set_size(recorder->results, 0);
}

static json_object *ask(lp_recorder *recorder, const char *method, const char *command,
                        const char *body)
{
    g_autofree char *path = g_strconcat(recorder->session, command, NULL);
    return lp_webdriver_send(recorder->driver, method, path, body, NULL);
}

bool lp_recorder_sees_alert(lp_recorder *recorder)
{
    g_autoptr(json_object) answer = ask(recorder, "GET", "/alert/text", NULL);
    return !lp_text_equal(lp_webdriver_error(answer), "no such alert");
}

void lp_recorder_note_timeouts(lp_recorder *recorder, json_object *timeouts)
{
    json_object *limit;
    if (json_object_object_get_ex(timeouts, "script", &limit))
        recorder->suite_script_ms = limit ? json_object_get_int(limit) : INT_MAX;
}

static void set_script_limit(lp_recorder *recorder, int milliseconds)
{
    g_autofree char *body = g_strdup_printf("{\"script\":%d}", milliseconds);
    if (recorder->suite_script_ms < SCRIPT_MS)
        json_object_put(ask(recorder, "POST", "/timeouts", body));
}

typedef struct {
    lp_recorder *recorder;
    lp_flush *flush;
    bool is_stale; /* the driver refused the script for one of its references */
} attempt;

/* The position is part of what the test asks for, so healed elements must have it too. */
static json_object *keep_placed(lp_recorder *recorder, json_object *relative_call,
                                json_object *elements)
{
    g_autoptr(json_object) call = lp_relative_call_on(relative_call, elements);
    g_autoptr(json_object) answer = ask(recorder, "POST", "/execute/sync", lp_json_text(call));
    json_object *placed = lp_json_member(answer, "value");
    if (lp_json_length(placed) != lp_json_length(elements))
        lp_run_warn(recorder->run, "a relative locator was not healed, since what it meant is not "
                                   "in the position that it asks for");
    return json_object_get(placed);
}

static json_object *run_script(void *data, json_object *request)
{
    attempt *a = data;
    lp_recorder *recorder = a->recorder;
    if (a->flush->typed_into)
        json_object_object_add(request, "typedInto",
                               lp_json_with(LP_ELEMENT_KEY, a->flush->typed_into));
    /* The suite's time limit on scripts is meant for its own. */
    set_script_limit(recorder, SCRIPT_MS);
    g_autoptr(json_object) answer =
        lp_webdriver_capture(recorder->driver, recorder->session, request, NULL);
    set_script_limit(recorder, recorder->suite_script_ms);
    const char *error = lp_webdriver_error(answer);
    json_object *value = lp_json_member(answer, "value");
    if (lp_text_equal(error, "unexpected alert open"))
        a->flush->alert = json_object_get(value);
    if (lp_text_equal(error, "javascript error") && !strstr(lp_json_text(value), "unloaded"))
        lp_run_warn(recorder->run, "a page could not be read, so its locators were left alone");
    a->is_stale = error && (strstr(error, "element") || strstr(error, "shadow"));
    if (a->flush->relative_call && lp_json_member(request, "pick") && lp_json_length(value))
        return keep_placed(recorder, a->flush->relative_call, value);
    return error ? NULL : json_object_get(value);
}

json_object *lp_recorder_run(lp_recorder *recorder, json_object *request)
{
    lp_flush flush = {0};
    json_object *result = run_script(&(attempt){recorder, &flush, false}, request);
    json_object_put(flush.alert);
    return result;
}

static bool enter_frame(lp_recorder *recorder, json_object *frame)
{
    g_autoptr(json_object) body = json_object_new_object();
    json_object_object_add(body, "id", json_object_get(frame));
    g_autoptr(json_object) answer =
        frame ? ask(recorder, "POST", "/frame", lp_json_text(body)) : NULL;
    return answer && !lp_webdriver_error(answer);
}

size_t lp_recorder_enter_frames(lp_recorder *recorder, json_object *frames)
{
    size_t entered = 0;
    while (enter_frame(recorder, lp_json_item(frames, entered)))
        entered++;
    return entered;
}

void lp_recorder_leave_frames(lp_recorder *recorder, size_t count)
{
    while (count--)
        json_object_put(ask(recorder, "POST", "/frame/parent", "{}"));
}

static json_object *descend(void *data, json_object *frame, int frames, size_t count)
{
    attempt *a = data;
    g_autoptr(json_object) request = json_object_new_object(), way = json_object_new_array(),
                           picked = NULL;
    json_object *pick = json_object_new_array();
    for (size_t i = 0; i < count; i++)
        json_object_array_add(pick, json_object_new_int((int)i));
    json_object_object_add(request, "pick", pick);
    while ((int)lp_json_length(way) < frames && enter_frame(a->recorder, frame)) {
        json_object_array_add(way, json_object_get(frame));
        json_object_put(picked);
        picked = lp_recorder_run(a->recorder, request);
        frame = lp_json_item(picked, 0);
    }
    lp_recorder_leave_frames(a->recorder, lp_json_length(way));
    if ((int)lp_json_length(way) < frames)
        return NULL;
    a->flush->frames = g_steal_pointer(&way);
    return g_steal_pointer(&picked);
}

static bool is_miss(const lp_recorder *recorder, unsigned at)
{
    json_object *result = recorder->results->pdata[at];
    return !lp_json_length(lp_json_member(result, "elements")) || lp_json_member(result, "failed");
}

/* False if a reference has gone stale. */
static bool show(lp_recorder *recorder, unsigned from, unsigned to, lp_flush *flush)
{
    const lp_find *const *finds =
        from < to ? (const lp_find **)recorder->finds->pdata + from : NULL;
    json_object *const *results = finds ? (json_object **)recorder->results->pdata + from : NULL;
    bool missed = finds && is_miss(recorder, to - 1);
    attempt a = {recorder, flush, false};
    lp_observer observer = {recorder->run,
                            &a,
                            run_script,
                            flush->only_repeats,
                            flush->client,
                            flush->waited_ms,
                            true,
                            descend,
                            .background = flush->overlaps ? &recorder->judging : NULL};
    flush->healed = lp_observe_finds(&observer, finds, results, to - from, missed);
    flush->typed_secret = observer.typed_secret;
    flush->is_behind_widget = observer.is_behind_widget;
    return !a.is_stale;
}

/* One stale element spoils a script, so the rest are tried in halves. */
static void show_what_is_left(lp_recorder *recorder, unsigned from, unsigned to, lp_flush *flush,
                              int *attempts)
{
    if ((*attempts)-- <= 0 || flush->alert || show(recorder, from, to, flush) || to - from < 2)
        return;
    unsigned middle = from + (to - from) / 2;
    show_what_is_left(recorder, from, middle, flush, attempts);
    show_what_is_left(recorder, middle, to, flush, attempts);
}

/* True if that has dealt with the finds. */
static bool glance(lp_recorder *recorder, lp_flush *flush)
{
    const lp_find *const *finds = (const lp_find **)recorder->finds->pdata;
    unsigned count = recorder->finds->len;
    if (!recorder->can_glance || !count || flush->typed_into || is_miss(recorder, count - 1) ||
        !lp_run_may_recognise(recorder->run, finds, count) || ++recorder->glance_credit <= 0)
        return false;
    g_autoptr(json_object) answer = lp_webdriver_glance(recorder->driver, recorder->session,
                                                        lp_run_get_options(recorder->run)->masks);
    json_object *value = lp_json_member(answer, "value");
    if (lp_text_equal(lp_webdriver_error(answer), "unexpected alert open")) {
        flush->alert = json_object_get(value);
        return true;
    }
    g_autoptr(lp_capture) capture =
        lp_capture_read(lp_json_string(lp_json_member(value, "result"), "value"), NULL);
    bool recognised = capture && lp_run_recognise(recorder->run, finds, count, capture->head);
    recorder->can_glance = answer && !lp_webdriver_error(answer);
    recorder->glance_credit = recognised ? MAX_GLANCE_CREDIT : recorder->glance_credit - 4;
    return recognised;
}

void lp_recorder_flush(lp_recorder *recorder, lp_flush *flush)
{
    unsigned count = recorder->finds->len;
    flush->typed_secret = true;
    if ((count || flush->typed_into) && !glance(recorder, flush) &&
        !show(recorder, 0, count, flush) && count > 1) {
        int attempts = 16;
        flush->overlaps = false;
        show_what_is_left(recorder, 0, count - 1, flush, &attempts);
        if (!flush->alert)
            show(recorder, count - 1, count, flush);
    }
    if (!recorder->judging)
        lp_recorder_drop(recorder);
}
