#include "recall/trail.h"

#include "base/limits.h"
#include "base/text.h"
#include "store/packing.h"

enum {
    KEY_LENGTH = 12,
    MOST_STATES = 128,
    MOST_EFFECTS = 16,
    MOST_AMBIENT = 64,
    RECENT_ACTIONS = 8,
    /* A request that starts later than this after an action is not its doing. */
    EFFECT_MS = 2000,
    LISTED_WITHIN_MS = 200,
    LONGEST_WORD = 24,
};

#define UNKNOWN_ROUTE "?"

typedef struct {
    lp_step step;
    unsigned pass; /* the trail's `period` when it was last used */
    bool is_hit, had_hit, had_miss, has_state;
} walked_step;

typedef struct {
    lp_step *step; /* NULL for a navigation */
    int64_t time;  /* by the page's clock; 0 if the page was not looked at */
    bool has_moved;
} action;

struct lp_trail {
    GPtrArray *steps;
    GHashTable *by_way; /* "after key" -> step */
    GHashTable *latest; /* a short key -> its latest step */
    GHashTable *ambient;
    unsigned period;                /* counts actions and navigations */
    action actions[RECENT_ACTIONS]; /* the latest first */
    int64_t time;                   /* of the last look */
    char *route;                    /* the same */
    bool has_gaps;                  /* see lp_trail_note_no_look */
};

static void free_step(void *data)
{
    lp_step *step = data;
    g_free(step->after);
    g_free(step->key);
    g_free(step->from);
    g_free(step->route);
    g_ptr_array_unref(step->states);
    g_ptr_array_unref(step->screens);
    g_hash_table_unref(step->effects);
    g_free(step);
}

static char *way_of(const char *after, const char *key)
{
    return g_strdup_printf("%s %.*s", after, KEY_LENGTH, key);
}

static walked_step *step_at(lp_trail *trail, const char *after, const char *key)
{
    g_autofree char *way = way_of(after, key);
    walked_step *walked = g_hash_table_lookup(trail->by_way, way);
    if (walked || trail->steps->len >= LP_MAX_TRAIL_STEPS)
        return walked;
    walked = g_new0(walked_step, 1);
    walked->step =
        (lp_step){.after = g_strdup(after),
                  .key = g_strndup(key, KEY_LENGTH),
                  .states = g_ptr_array_new_with_free_func(g_free),
                  .screens = g_ptr_array_new_with_free_func(g_free),
                  .from = g_strdup(""),
                  .route = g_strdup(""),
                  .effects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_ptr_array_add(trail->steps, walked);
    g_hash_table_insert(trail->by_way, g_steal_pointer(&way), walked);
    return walked;
}

static const char *text_at(json_object *row, size_t index)
{
    const char *text = lp_json_as_string(lp_json_item(row, index));
    return text ? text : "";
}

static void read_words(GPtrArray *to, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++)
        g_ptr_array_add(to, g_strdup(*word));
}

static void read_set(GHashTable *to, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++)
        g_hash_table_insert(to, g_strdup(*word), g_strdup(""));
}

lp_trail *lp_trail_new(const char *text)
{
    lp_trail *trail = g_new0(lp_trail, 1);
    trail->steps = g_ptr_array_new_with_free_func(free_step);
    trail->by_way = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trail->latest = g_hash_table_new(g_str_hash, g_str_equal);
    trail->ambient = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    trail->route = g_strdup("");
    trail->period = 1;
    g_autoptr(json_object) rows = text ? lp_json_parse(text, strlen(text), NULL) : NULL;
    read_set(trail->ambient, text_at(rows, 0));
    for (size_t i = 1; i < lp_json_length(rows); i++) {
        json_object *row = lp_json_item(rows, i);
        lp_step *step = (lp_step *)step_at(trail, text_at(row, 0), text_at(row, 1));
        if (!step)
            break;
        read_words(step->states, text_at(row, 2));
        read_words(step->screens, text_at(row, 3));
        lp_text_take(&step->from, g_strdup(text_at(row, 4)));
        lp_text_take(&step->route, g_strdup(text_at(row, 5)));
        read_set(step->effects, text_at(row, 6));
        step->endings = (unsigned)json_object_get_int(lp_json_item(row, 7));
    }
    return trail;
}

void lp_trail_free(lp_trail *trail)
{
    if (!trail)
        return;
    g_hash_table_unref(trail->by_way);
    g_hash_table_unref(trail->latest);
    g_hash_table_unref(trail->ambient);
    g_ptr_array_unref(trail->steps);
    g_free(trail->route);
    g_free(trail);
}

static void write_text(json_object *row, const char *text)
{
    json_object_array_add(row, json_object_new_string(text));
}

static void write_words(json_object *row, const GPtrArray *words)
{
    g_autoptr(GString) text = g_string_new("");
    for (unsigned i = 0; i < words->len; i++)
        g_string_append_printf(text, i ? " %s" : "%s", (char *)words->pdata[i]);
    write_text(row, text->str);
}

static void write_set(json_object *row, GHashTable *set)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)strcmp);
    for (GList *item = keys; item; item = item->next)
        g_ptr_array_add(words, item->data);
    write_words(row, words);
}

/* A hit and then a miss may be a wait for the element to go, or one to come and then to go. */
static unsigned endings_of(const walked_step *walked)
{
    if (!walked->pass)
        return walked->step.endings;
    return walked->step.endings | (walked->is_hit || walked->had_hit ? LP_ENDED_IN_HIT : 0U) |
           (walked->is_hit ? 0U : LP_ENDED_IN_MISS) | (walked->had_miss ? LP_ALSO_MISSED : 0U);
}

char *lp_trail_write(lp_trail *trail, const lp_trail *earlier)
{
    g_autoptr(json_object) rows = json_object_new_array();
    g_autoptr(GList) unseen = trail->has_gaps ? g_hash_table_get_keys(earlier->ambient) : NULL;
    for (GList *item = unseen; item && g_hash_table_size(trail->ambient) < MOST_AMBIENT;
         item = item->next)
        read_set(trail->ambient, item->data);
    write_set(rows, trail->ambient);
    for (unsigned i = 0; i < trail->steps->len; i++) {
        const lp_step *step = trail->steps->pdata[i], *before = lp_trail_step_like(earlier, step);
        json_object *row = json_object_new_array();
        write_text(row, step->after);
        write_text(row, step->key);
        write_words(row, (step->states->len || !before ? step : before)->states);
        write_words(row, (step->states->len || !before ? step : before)->screens);
        write_text(row, *step->from || !before ? step->from : before->from);
        write_text(row, before && *before->route && lp_text_equal(step->route, UNKNOWN_ROUTE)
                            ? before->route
                            : step->route);
        write_set(row, (g_hash_table_size(step->effects) || !before ? step : before)->effects);
        json_object_array_add(row, json_object_new_int((int)endings_of((walked_step *)step)));
        json_object_array_add(rows, row);
    }
    return g_strdup(lp_json_text(rows));
}

static void end_pass(walked_step *walked)
{
    walked->step.endings = endings_of(walked);
    *walked = (walked_step){.step = walked->step};
}

static walked_step *visit(lp_trail *trail, const char *key)
{
    const lp_step *cause = trail->actions[0].step;
    walked_step *walked = step_at(trail, cause ? cause->key : "", key);
    if (!walked)
        return NULL;
    if (walked->pass != trail->period)
        end_pass(walked);
    walked->pass = trail->period;
    if (lp_step_last_state(cause))
        lp_text_take(&walked->step.from, g_strdup(lp_step_last_state(cause)));
    g_hash_table_replace(trail->latest, walked->step.key, walked);
    return walked;
}

lp_step *lp_trail_start_find(lp_trail *trail, const char *key)
{
    walked_step *walked = visit(trail, key);
    if (walked) {
        walked->had_hit |= walked->is_hit;
        walked->is_hit = true;
    }
    return (lp_step *)walked;
}

lp_step *lp_trail_note_hit(lp_trail *trail, const char *key, const char *state, const char *screen)
{
    walked_step *walked = visit(trail, key);
    if (!walked)
        return NULL;
    lp_step *step = &walked->step;
    walked->is_hit = true;
    if (!state || !screen)
        return step;
    int kept = (int)step->states->len - walked->has_state, alike = 0;
    for (int i = 0; i < kept; i++)
        alike += lp_text_equal(step->screens->pdata[i], screen);
    g_ptr_array_set_size(step->states, kept);
    g_ptr_array_set_size(step->screens, kept);
    /* A step that is passed on many screens keeps each, and the latest state comes last. */
    guint first = 0;
    if ((alike >= LP_MAX_HIT_STATES &&
         g_ptr_array_find_with_equal_func(step->screens, screen, g_str_equal, &first)) ||
        kept >= MOST_STATES) {
        g_ptr_array_remove_index(step->states, first);
        g_ptr_array_remove_index(step->screens, first);
    }
    g_ptr_array_add(step->states, g_strdup(state));
    g_ptr_array_add(step->screens, g_strdup(screen));
    walked->has_state = true;
    return step;
}

lp_step *lp_trail_note_miss(lp_trail *trail, const char *key)
{
    walked_step *walked = visit(trail, key);
    if (walked) {
        walked->is_hit = false;
        walked->had_miss = true;
    }
    return (lp_step *)walked;
}

static void start_period(lp_trail *trail, lp_step *step)
{
    memmove(trail->actions + 1, trail->actions, sizeof trail->actions - sizeof(action));
    trail->actions[0] = (action){step, trail->time, false};
    trail->period++;
}

static char *short_hash(const char *text)
{
    char *hash = lp_content_id(text);
    hash[KEY_LENGTH] = '\0';
    return hash;
}

lp_step *lp_trail_note_action(lp_trail *trail, const char *key, bool succeeded)
{
    g_autofree char *short_key = g_strndup(key, KEY_LENGTH);
    lp_step *step = g_hash_table_lookup(trail->latest, short_key);
    if (!step)
        return NULL;
    step->has_failed = !succeeded;
    if (succeeded) {
        ((walked_step *)step)->is_hit = true;
        lp_text_take(&step->route, trail->has_gaps && !trail->time ? g_strdup(UNKNOWN_ROUTE)
                                                                   : short_hash(trail->route));
        start_period(trail, step);
    }
    return step;
}

void lp_trail_note_navigation(lp_trail *trail)
{
    start_period(trail, NULL);
}

/* Without its query, and with a star for each part that looks like an id. */
static char *shape_of(const char *address)
{
    const char *fragment = strstr(address, "#/");
    g_autofree char *path =
        g_strdup_printf("%.*s%.*s", (int)strcspn(address, "#"), address,
                        fragment ? (int)strcspn(fragment, "?") : 0, fragment ? fragment : "");
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if (strpbrk(*part, G_CSET_DIGITS "%@=") || strlen(*part) > LONGEST_WORD)
            lp_text_take(part, g_strdup("*"));
    return g_strjoinv("/", parts);
}

static void add_effect(GHashTable *effects, unsigned most, const char *kind, const char *shape)
{
    g_autofree char *effect = g_strconcat(kind, shape, NULL);
    char *hash = g_hash_table_size(effects) < most ? short_hash(effect) : NULL;
    if (hash)
        g_hash_table_insert(effects, hash, g_steal_pointer(&effect));
}

static void note_request(lp_trail *trail, int64_t start, const char *address)
{
    const action *cause = trail->actions;
    while (cause->step && cause->time > start && cause + 1 < trail->actions + RECENT_ACTIONS)
        cause++;
    if (cause->step && !cause->time)
        return;
    g_autofree char *shape = shape_of(address);
    bool is_caused = cause->step && start >= cause->time && start - cause->time <= EFFECT_MS;
    add_effect(is_caused ? cause->step->effects : trail->ambient,
               is_caused ? MOST_EFFECTS : MOST_AMBIENT, "a request to ", shape);
}

void lp_trail_note_look(lp_trail *trail, json_object *head)
{
    const char *route = lp_json_string(head, "route");
    if (!route)
        return;
    json_object *requests = lp_json_member(head, "requests");
    for (size_t i = 0; i < lp_json_length(requests); i++) {
        json_object *request = lp_json_item(requests, i);
        /* One that ended well before the last look was reported then. */
        if (json_object_get_int64(lp_json_item(request, 2)) + LISTED_WITHIN_MS >= trail->time)
            note_request(trail, json_object_get_int64(lp_json_item(request, 0)),
                         text_at(request, 1));
    }
    trail->time = json_object_get_int64(lp_json_member(head, "time"));
    action *last = trail->actions;
    if (!*route)
        return;
    char *shape = shape_of(route);
    bool is_new_route = *trail->route && !lp_text_equal(shape, trail->route);
    if (last->step && last->time && !last->has_moved &&
        (is_new_route || json_object_get_int64(lp_json_member(head, "born")) > last->time)) {
        add_effect(last->step->effects, MOST_EFFECTS, is_new_route ? "a move to " : "a reload of ",
                   shape);
        last->has_moved = true;
    }
    lp_text_take(&trail->route, shape);
}

void lp_trail_note_no_look(lp_trail *trail)
{
    trail->time = 0;
    trail->has_gaps = true;
}

void lp_trail_end(lp_trail *trail)
{
    for (unsigned i = 0; i < trail->steps->len; i++)
        end_pass(trail->steps->pdata[i]);
}

const GPtrArray *lp_trail_steps(const lp_trail *trail)
{
    return trail->steps;
}

const lp_step *lp_trail_step_like(const lp_trail *trail, const lp_step *other)
{
    g_autofree char *way = other ? way_of(other->after, other->key) : NULL;
    return way ? g_hash_table_lookup(trail->by_way, way) : NULL;
}

const lp_step *lp_trail_next_step(const lp_trail *trail, const lp_trail *walked, const char *key)
{
    const lp_step *cause = walked->actions[0].step;
    g_autofree char *way = way_of(cause ? cause->key : "", key);
    return g_hash_table_lookup(trail->by_way, way);
}

const lp_step *lp_trail_last_action(const lp_trail *trail)
{
    return trail->actions[0].step;
}

char *lp_step_last_state(const lp_step *step)
{
    return step && step->states->len ? step->states->pdata[step->states->len - 1] : NULL;
}

bool lp_trail_is_ambient(const lp_trail *trail, const char *effect)
{
    return g_hash_table_contains(trail->ambient, effect);
}
