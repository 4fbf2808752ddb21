#include "heal/observe.h"

#include "capture/capture.h"

json_object *lp_observe_describe_find(const lp_find *find, json_object *scope,
                                      json_object *elements)
{
    json_object *described = lp_json_with("using", find->strategy);
    lp_json_set_string(described, "value", find->value);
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
    observer->typed_secret = json_object_get_boolean(lp_json_member(capture->head, "typedSecret"));
    if (observer->background && !missed && capture->snapshot) {
        sighting seen = {observer->run, finds, count, g_steal_pointer(&capture)};
        *observer->background = g_thread_new("hits", observe_hits, g_memdup2(&seen, sizeof seen));
        return NULL;
    }
    return lp_run_observe(observer->run, finds, count, capture->head, capture->snapshot);
}

json_object *lp_observe_finds(lp_observer *observer, const lp_find *const *finds,
                              json_object *const *described, size_t count, bool missed)
{
    lp_heal *heal = look(observer, finds, described, count, missed);
    int64_t started = g_get_monotonic_time();
    while (heal && !lp_waiting_is_over(observer->run, heal, observer->client,
                                       observer->waited_ms + lp_waiting_ms_since(started))) {
        lp_run_conclude(observer->run, heal, false);
        if (observer->only_repeats)
            return NULL;
        g_usleep((gulong)lp_waiting_pause_ms(lp_waiting_ms_since(started)) *
                 G_TIME_SPAN_MILLISECOND);
        heal = look(observer, finds + count - 1, described + count - 1, 1, true);
    }
    if (!heal)
        return NULL;
    size_t wanted;
    g_autoptr(json_object) pick = lp_heal_request(heal, &wanted);
    g_autoptr(json_object) elements = observer->only_repeats && !lp_heal_get_signs(heal)->is_repeat
                                          ? NULL
                                          : observer->call(observer->data, pick);
    bool delivered = lp_json_length(elements) == wanted;
    lp_run_conclude(observer->run, heal, delivered);
    return delivered ? g_steal_pointer(&elements) : NULL;
}
