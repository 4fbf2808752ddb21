#include "proxy/witness.h"

#include "webdriver/capture.h"

enum { LOOK_AGAIN_MS = 250 };

json_object *lp_witness_describe(const lp_find *find, json_object *scope, json_object *elements)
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

static lp_heal *look(lp_witness *witness, const lp_find *const *finds,
                     json_object *const *described, size_t count, bool missed)
{
    g_autoptr(json_object) request = lp_run_prepare(witness->run, finds, count, missed);
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < count; i++)
        json_object_array_add(list, json_object_get(described[i]));
    json_object_object_add(request, "finds", list);
    g_autoptr(json_object) text = witness->call(witness->data, request);
    lp_error err;
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_as_string(text), &err);
    if (!capture) {
        if (err.code == LP_E_LIMIT)
            lp_run_warn(witness->run, err.message);
        return NULL;
    }
    witness->typed_secret = json_object_get_boolean(lp_json_member(capture->head, "typedSecret"));
    if (witness->background && !missed && capture->snapshot) {
        sighting seen = {witness->run, finds, count, g_steal_pointer(&capture)};
        *witness->background = g_thread_new("hits", observe_hits, g_memdup2(&seen, sizeof seen));
        return NULL;
    }
    return lp_run_observe(witness->run, finds, count, capture->head, capture->snapshot);
}

json_object *lp_witness_show(lp_witness *witness, const lp_find *const *finds,
                             json_object *const *described, size_t count, bool missed)
{
    lp_heal *heal = look(witness, finds, described, count, missed);
    int64_t deadline = g_get_monotonic_time() + LP_PATIENCE_MS * G_TIME_SPAN_MILLISECOND;
    while (heal && !witness->has_waited && !witness->only_repeats && lp_heal_is_doubtful(heal) &&
           !lp_heal_is_repeat(heal) && g_get_monotonic_time() < deadline) {
        lp_run_conclude(witness->run, heal, false);
        g_usleep(LOOK_AGAIN_MS * G_TIME_SPAN_MILLISECOND);
        heal = look(witness, finds + count - 1, described + count - 1, 1, true);
    }
    if (!heal)
        return NULL;
    size_t wanted;
    g_autoptr(json_object) pick = lp_heal_request(heal, &wanted);
    g_autoptr(json_object) elements = witness->only_repeats && !lp_heal_is_repeat(heal)
                                          ? NULL
                                          : witness->call(witness->data, pick);
    bool delivered = lp_json_length(elements) == wanted;
    lp_run_conclude(witness->run, heal, delivered);
    return delivered ? g_steal_pointer(&elements) : NULL;
}
