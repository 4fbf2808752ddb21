#include "heal/signs.h"

#include "base/limits.h"
#include "base/text.h"
#include "heal/search.h"
#include "heal/waiting.h"

enum { LASTS_DAYS = 7, MOST_OFFERED = 64 };
/* A stored sign is an array. */
enum { DAY, SCREEN, STATE, SCOPE };

static int64_t today(void)
{
    return g_get_real_time() / G_TIME_SPAN_DAY;
}

static bool is_of_hit(const char *sign)
{
    return *sign != LP_SIGN_OF_MISS;
}

/* Each project has recordings of its own. */
static char *name_of(const char *sign, const lp_find *find)
{
    return g_strdup_printf("%.*s~%x", (int)strcspn(sign, " "), sign,
                           find->project ? g_str_hash(find->project) : 0);
}

static bool has_lapsed(json_object *stored)
{
    int64_t day = json_object_get_int64(lp_json_item(stored, DAY));
    return day <= today() - LASTS_DAYS || day > today();
}

static const lp_recording *recording_of(const lp_locator_log *entry, const char *name)
{
    json_object *stored = lp_json_member(entry->signs, name);
    for (unsigned i = has_lapsed(stored) ? 0 : entry->recorded->len; i--;) {
        const lp_recording *recording = entry->recorded->pdata[i];
        if (recording->selection.scope == json_object_get_int(lp_json_item(stored, SCOPE)) &&
            (recording->selection.nodes->len > 0) == is_of_hit(name) &&
            lp_text_equal(recording->selection.state,
                          lp_json_as_string(lp_json_item(stored, STATE))) &&
            lp_text_equal(recording->screen, lp_json_as_string(lp_json_item(stored, SCREEN))))
            return recording;
    }
    return NULL;
}

/* What follows a heal is judged against the pages as they are. */
static bool needs_whole_pages(const lp_walk *walk, const lp_locator_log *entry, const lp_find *find)
{
    const lp_open_wait *wait = g_hash_table_lookup(entry->open_waits, &find->wait);
    return walk->heals->len || lp_locator_log_heal(entry, NULL) ||
           (wait && lp_search_has_acted(wait->search));
}

static bool may_pass_miss(const lp_step *step, const lp_locator_log *entry, const lp_find *find,
                          lp_client_waiting client, bool is_recorded)
{
    if (!step)
        return false;
    if ((step->endings & (LP_ENDED_IN_HIT | LP_ENDED_IN_MISS)) == LP_ENDED_IN_MISS)
        return is_recorded;
    const lp_open_wait *wait = g_hash_table_lookup(entry->open_waits, &find->wait);
    if (wait && wait->test == find->test && !lp_waiting_is_young(lp_waiting_ms_since(wait->since)))
        return false;
    return client == LP_KEEPS_POLLING ||
           (client == LP_MAY_RETRY && is_recorded && step->endings & LP_ALSO_MISSED);
}

bool lp_signs_recall(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                     lp_client_waiting client)
{
    lp_walk *walk = lp_run_log_walk(log, find);
    if (!find->sign || needs_whole_pages(walk, entry, find))
        return false;
    g_autofree char *name = name_of(find->sign, find);
    const lp_recording *recording = recording_of(entry, name);
    if (is_of_hit(name)
            ? !recording
            : !may_pass_miss(lp_trail_next_step(walk->recorded, walk->walked, entry->key), entry,
                             find, client, recording))
        return false;
    if (is_of_hit(name)) {
        lp_locator_log_arrive(entry, find->wait);
        lp_trail_note_hit(walk->walked, entry->key, recording->selection.state, recording->screen);
    } else {
        lp_trail_note_miss(walk->walked, entry->key);
        lp_run_log_miss(log, entry, find, NULL, NULL)->is_recalled = true;
    }
    if (recording)
        lp_run_log_recall(log, entry, recording, find);
    return true;
}

json_object *lp_signs_offer(lp_run_log *log, lp_locator_log *entry, const lp_find *find)
{
    lp_walk *walk = lp_run_log_walk(log, find);
    const lp_step *step = lp_trail_next_step(walk->recorded, walk->walked, entry->key);
    if (!step || !step->screens->len || !entry->signs || walk->was_surprised ||
        needs_whole_pages(walk, entry, find))
        return NULL;
    g_autoptr(json_object) offered = json_object_new_array();
    const char *screen = NULL;
    for (struct lh_entry *each = lh_table_head(json_object_get_object(entry->signs));
         each && lp_json_length(offered) < MOST_OFFERED; each = lh_entry_next(each)) {
        const char *name = lh_entry_k(each);
        g_autofree char *sign = g_strndup(name, strcspn(name, "~")), *own = name_of(sign, find);
        const lp_recording *recording =
            is_of_hit(sign) && lp_text_equal(name, own) ? recording_of(entry, name) : NULL;
        if (!recording ||
            !g_ptr_array_find_with_equal_func(step->screens, recording->screen, g_str_equal, NULL))
            continue;
        if (screen && !lp_text_equal(screen, recording->screen))
            return NULL;
        screen = recording->screen;
        json_object_array_add(offered, json_object_new_string(sign));
    }
    return screen ? g_steal_pointer(&offered) : NULL;
}

void lp_signs_recall_offered(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                             json_object *signs)
{
    lp_trail *walked = lp_run_log_walk(log, find)->walked;
    lp_locator_log_arrive(entry, find->wait);
    for (size_t i = 0; i < lp_json_length(signs); i++) {
        const char *sign = lp_json_as_string(lp_json_item(signs, i));
        g_autofree char *name = sign ? name_of(sign, find) : NULL;
        const lp_recording *recording = name ? recording_of(entry, name) : NULL;
        if (!recording)
            continue;
        lp_run_log_recall(log, entry, recording, find);
        lp_trail_note_hit(walked, entry->key, recording->selection.state, recording->screen);
    }
    lp_trail_note_no_look(walked);
}

void lp_signs_learn(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                    const lp_recording *seen)
{
    lp_run_log_walk(log, find)->was_surprised = true;
    /* The page may have moved on between the probe and the capture. */
    if (!find->sign || !seen || is_of_hit(find->sign) != (seen->selection.nodes->len > 0) ||
        g_hash_table_size(entry->new_signs) >= LP_MAX_LOCATOR_SIGNS)
        return;
    const char *words = find->sign + strcspn(find->sign, " ");
    lp_new_sign *sign = g_malloc(sizeof *sign + strlen(words) + 1);
    sign->seen = seen;
    memcpy(sign->words, words, strlen(words) + 1);
    g_hash_table_insert(entry->new_signs, name_of(find->sign, find), sign);
}

char *lp_signs_write(lp_run_log *log, const lp_locator_log *entry, lp_secrets *secrets)
{
    g_autoptr(json_object) signs = json_object_new_object();
    GHashTableIter each;
    g_hash_table_iter_init(&each, entry->new_signs);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);) {
        const lp_new_sign *sign = value;
        /* Its hash would let a guess at the secret be checked. */
        if (lp_secrets_are_in(secrets, sign->words))
            continue;
        const char *state = lp_state_cache_save(log->states, sign->seen->selection.state, NULL);
        json_object *stored = json_object_new_array();
        json_object_array_add(stored, json_object_new_int64(today()));
        json_object_array_add(stored, json_object_new_string(sign->seen->screen));
        json_object_array_add(stored, json_object_new_string(state));
        json_object_array_add(stored, json_object_new_int(sign->seen->selection.scope));
        json_object_object_add(signs, name, stored);
    }
    if (!json_object_object_length(signs))
        return NULL;
    for (struct lh_entry *earlier =
             entry->signs ? lh_table_head(json_object_get_object(entry->signs)) : NULL;
         earlier && json_object_object_length(signs) < LP_MAX_LOCATOR_SIGNS;
         earlier = lh_entry_next(earlier))
        if (!lp_json_member(signs, lh_entry_k(earlier)) && recording_of(entry, lh_entry_k(earlier)))
            json_object_object_add(signs, lh_entry_k(earlier),
                                   json_object_get(lh_entry_v(earlier)));
    return g_strdup(lp_json_text(signs));
}
