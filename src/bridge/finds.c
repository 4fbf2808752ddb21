#include "bridge/finds.h"

#include "base/lock.h"
#include "base/text.h"
#include "capture/capture.h"
#include "heal/waiting.h"
#include "locator/query/chain.h"

typedef struct {
    lp_heal *heal;
    lp_find *find;
} offer;

struct lp_bridge_finds {
    lp_run *run;
    lp_running_tests *running_tests;
    GMutex lock;
    GHashTable *offers; /* id -> offer, until the client says whether it took the heal */
    int last_id;
};

lp_bridge_finds *lp_bridge_finds_new(lp_run *run, lp_running_tests *running_tests)
{
    lp_bridge_finds *finds = g_new0(lp_bridge_finds, 1);
    finds->run = run;
    finds->running_tests = running_tests;
    finds->offers = g_hash_table_new(NULL, NULL);
    return finds;
}

static void conclude(lp_bridge_finds *finds, offer *made, bool delivered)
{
    if (!made)
        return;
    lp_run_conclude(finds->run, made->heal, delivered);
    lp_find_unref(made->find);
    g_free(made);
}

void lp_bridge_finds_free(lp_bridge_finds *finds)
{
    if (!finds)
        return;
    g_autoptr(GList) left = g_hash_table_get_values(finds->offers);
    for (GList *item = left; item; item = item->next)
        conclude(finds, item->data, false);
    g_hash_table_unref(finds->offers);
    g_free(finds);
}

static int number_in(json_object *body, const char *key)
{
    return json_object_get_int(lp_json_member(body, key));
}

static lp_find *read_find(lp_bridge_finds *finds, json_object *body, const char *otherwise)
{
    const char *locator = lp_json_string(body, "locator"),
               *strategy = lp_json_string(body, "using");
    locator = locator ? locator : otherwise;
    if (!locator || !g_utf8_validate(locator, -1, NULL))
        return NULL;
    pid_t worker = number_in(body, "pid");
    return lp_find_new(&(lp_find){
        .strategy = strategy ? strategy : LP_CHAIN_STRATEGY,
        .value = locator,
        .context = "",
        .project = lp_json_string(body, "project"),
        .file = lp_json_string(body, "file"),
        .line = number_in(body, "line"),
        .wants_list = number_in(body, "list"),
        .expects_nothing = number_in(body, "absent"),
        .test = lp_running_tests_current(finds->running_tests, (lp_worker){.process = worker}),
        .wait = (uint64_t)worker << 32 | (uint32_t)number_in(body, "wait")});
}

static json_object *prepare(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) made = read_find(finds, body, NULL);
    const lp_find *find = made;
    if (!find || (number_in(body, "first") && !lp_run_watches(finds->run, find)))
        return NULL;
    if (number_in(body, "acts"))
        lp_run_used(finds->run, find, LP_ACTED_ON);
    else if (number_in(body, "reads"))
        lp_run_used(finds->run, find, LP_READ_FROM);
    else if (!lp_json_member(body, "reads"))
        lp_run_used(finds->run, find, LP_PASSED_ON);
    json_object *requests = json_object_new_object();
    json_object *hit = lp_run_prepare(finds->run, &find, 1, false);
    if (lp_json_string(body, "needs") && lp_run_could_heal(finds->run, find))
        lp_json_set_string(hit, "needs", lp_json_string(body, "needs"));
    json_object_object_add(requests, "hit", hit);
    json_object_object_add(requests, "miss", lp_run_prepare(finds->run, &find, 1, true));
    lp_waiting_plan plan =
        lp_waiting_plan_for(number_in(body, "timeout"), number_in(body, "testTimeout"));
    lp_json_set_int(requests, "timeout", plan.timeout);
    lp_json_set_int(requests, "allowed", plan.allowed);
    lp_json_set_int(requests, "poll", plan.poll);
    lp_json_set_int(requests, "healLasts", plan.heal_lasts);
    return requests;
}

static bool is_premature(lp_run *run, const lp_heal *heal, json_object *body)
{
    return !lp_waiting_is_over(run, heal, LP_KEEPS_POLLING, number_in(body, "waited")) &&
           !number_in(body, "last");
}

static json_object *observe(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) made = read_find(finds, body, NULL);
    const lp_find *find = made;
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    lp_heal *heal = find && capture
                        ? lp_run_observe(finds->run, &find, 1, capture->head, capture->snapshot)
                        : NULL;
    json_object *reach = capture ? lp_json_member(capture->head, "reach") : NULL;
    bool is_early = heal && is_premature(finds->run, heal, body);
    if (is_early)
        lp_run_conclude(finds->run, g_steal_pointer(&heal), false);
    if (!heal)
        return is_early || number_in(reach, "unseen") ? lp_json_with("wait", "on") : NULL;
    size_t count;
    json_object *answer = json_object_new_object(), *request = lp_heal_request(heal, &count);
    json_object_object_add(answer, count ? "pick" : "errand", request);
    json_object_object_add(answer, "byScript",
                           json_object_new_boolean(lp_heal_is_behind_widget(heal)));
    lp_json_set_int(answer, "count", (int64_t)count);
    LP_HOLD(&finds->lock);
    lp_json_set_int(answer, "id", ++finds->last_id);
    g_hash_table_insert(finds->offers, GINT_TO_POINTER(finds->last_id),
                        g_memdup2(&(offer){heal, g_steal_pointer(&made)}, sizeof(offer)));
    return answer;
}

static offer *take_offer(lp_bridge_finds *finds, int id)
{
    LP_HOLD(&finds->lock);
    void *made = NULL;
    g_hash_table_steal_extended(finds->offers, GINT_TO_POINTER(id), NULL, &made);
    return made;
}

static void note_typing(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    if (!capture || number_in(capture->head, "typedSecret"))
        lp_secrets_add(lp_run_get_options(finds->run)->secrets, lp_json_string(body, "typed"));
}

static json_object *note_absence(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) find = read_find(finds, body, NULL);
    return find && lp_run_note_absence(finds->run, find) ? lp_json_with("look", "yes") : NULL;
}

static json_object *note_action(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) find = read_find(finds, body, NULL);
    if (!find)
        return NULL;
    lp_run_acted(finds->run, find, !number_in(body, "failed"));
    return lp_run_awaits_effects(finds->run, find) ? lp_json_with("glimpse", "yes") : NULL;
}

static void note_leaving(lp_bridge_finds *finds, json_object *body)
{
    g_autoptr(lp_find) any = read_find(finds, body, "");
    g_autoptr(lp_capture) capture = lp_capture_read(lp_json_string(body, "text"), NULL);
    if (any && capture)
        lp_run_glimpse(finds->run, any, capture->head);
    if (any)
        lp_run_navigated(finds->run, any);
}

bool lp_bridge_finds_answer(lp_bridge_finds *finds, const char *route, json_object *body,
                            json_object **value)
{
    *value = NULL;
    if (lp_text_equal(route, "/script"))
        *value = json_object_new_string(lp_capture_function());
    else if (lp_text_equal(route, "/prepare"))
        *value = prepare(finds, body);
    else if (lp_text_equal(route, "/observe"))
        *value = observe(finds, body);
    else if (lp_text_equal(route, "/conclude"))
        conclude(finds, take_offer(finds, number_in(body, "id")), number_in(body, "delivered"));
    else if (lp_text_equal(route, "/acted"))
        *value = note_action(finds, body);
    else if (lp_text_equal(route, "/leave"))
        note_leaving(finds, body);
    else if (lp_text_equal(route, "/absent"))
        *value = note_absence(finds, body);
    else if (lp_text_equal(route, "/say") && lp_json_string(body, "text"))
        lp_run_warn(finds->run, lp_json_string(body, "text"));
    else if (lp_text_equal(route, "/typed"))
        note_typing(finds, body);
    else
        return false;
    return true;
}
