#include "heal/observe.h"

#include "capture/capture.h"

json_object *lp_observe_describe_find(const lp_find *find, json_object *scope,
                                      json_object *elements)
{
    json_object *described = lp_json_with("using", find->strategy);
    lp_json_set_string(described, "value", find->spelled ? find->spelled : find->value);
    json_object_object_add(described, "scope", json_object_get(scope));
    json_object_object_add(described, "elements", json_object_get(elements));
    return described;
}

typedef struct {
    lp_run *run;
    const lp_find *const *finds;
    size_t count;
    lp_capture *capture;
} sighting;

static void *observe_hits(void *data)
{
    g_autofree sighting *seen = data;
    lp_run_observe(seen->run, seen->finds, seen->count, seen->capture->head,
                   seen->capture->snapshot);
    lp_capture_free(seen->capture);
    return NULL;
}

static lp_heal *look(lp_observer *observer, const lp_find *const *finds,
                     json_object *const *described, size_t count, bool missed)
{
    g_autoptr(json_object) request = lp_run_prepare(observer->run, finds, count, missed);
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < count; i++)
        json_object_array_add(list, json_object_get(described[i]));
    json_object_object_add(request, "finds", list);
    g_autoptr(json_object) text = observer->call(observer->data, request);
    lp_error err;
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_as_string(text), &err);
    if (!capture) {
        if (err.code == LP_E_LIMIT)
            lp_run_warn(observer->run, err.message);
        return NULL;
    }
    if (observer->background && !missed && capture->snapshot) {
        sighting seen = {observer->run, finds, count, g_steal_pointer(&capture)};
        *observer->background = g_thread_new("hits", observe_hits, g_memdup2(&seen, sizeof seen));
        return NULL;
    }
    return lp_run_observe(observer->run, finds, count, capture->head, capture->snapshot);
}

static json_object *fetch(lp_observer *observer, const lp_heal *heal, json_object *pick,
                          size_t wanted)
{
    int frames = lp_heal_count_frames(heal);
    json_object_object_add(pick, "byFrame", json_object_new_boolean(true));
    if (frames && !observer->descend)
        return NULL;
    g_autoptr(json_object) picked = observer->call(observer->data, pick);
    return frames && lp_json_length(picked)
               ? observer->descend(observer->data, lp_json_item(picked, 0), frames, wanted)
               : g_steal_pointer(&picked);
}

json_object *lp_observe_finds(lp_observer *observer, const lp_find *const *finds,
                              json_object *const *described, size_t count, bool missed)
{
    lp_heal *heal = look(observer, finds, described, count, missed);
    int64_t started = g_get_monotonic_time();
    for (; heal; heal = look(observer, finds + count - 1, described + count - 1, 1, true)) {
        int64_t held_ms = lp_waiting_ms_since(started);
        bool is_due = lp_waiting_is_over(observer->run, heal, observer->client,
                                         observer->waited_ms + held_ms);
        if (observer->only_repeats && !(is_due && lp_heal_get_signs(heal)->is_repeat)) {
            lp_run_conclude(observer->run, heal, false);
            return NULL;
        }
        size_t wanted;
        g_autoptr(json_object) request = lp_heal_request(heal, &wanted);
        if (is_due && wanted) {
            g_autoptr(json_object) elements = fetch(observer, heal, request, wanted);
            bool delivered = lp_json_length(elements) == wanted;
            observer->is_behind_widget = lp_heal_is_behind_widget(heal);
            lp_run_conclude(observer->run, heal, delivered);
            return delivered ? g_steal_pointer(&elements) : NULL;
        }
        if (is_due && request)
            json_object_put(observer->call(observer->data, request));
        lp_run_conclude(observer->run, heal, is_due);
        g_usleep((gulong)lp_waiting_pause_ms(is_due ? 0 : held_ms) * G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}
