#include "lab/measure/records.h"

#include "base/json.h"
#include "base/text.h"

#include <math.h>

const char *const lp_part_names[] = {"load",     "open",   "prepare", "shortlist",
                                     "features", "encode", "score",   "release"};

lp_records *lp_records_new(void)
{
    lp_records made = {g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&made, sizeof made);
}

void lp_records_free(lp_records *records)
{
    if (!records)
        return;
    g_ptr_array_unref(records->predictions);
    g_ptr_array_unref(records->timings);
    g_free(records);
}

static void tabulate_predictions(const GPtrArray *predictions, GPtrArray *tables)
{
    static const lp_column columns[] = {LP_COLUMN(set, WORD),
                                        LP_COLUMN(site, WORD),
                                        LP_COLUMN(pair, WORD),
                                        LP_COLUMN(kind, WORD),
                                        LP_COLUMN(text, WORD),
                                        LP_COLUMN(matcher, WORD),
                                        LP_COLUMN(training, WORD),
                                        LP_COLUMN(verdict, WORD),
                                        LP_COLUMN(answer, WORD),
                                        LP_COLUMN(reason, WORD),
                                        LP_COLUMN(number, COUNT),
                                        LP_COLUMN(line, COUNT),
                                        LP_COLUMN(gone, COUNT),
                                        LP_COLUMN(rank, COUNT),
                                        LP_COLUMN(score, AMOUNT),
                                        LP_COLUMN(confidence, AMOUNT),
                                        {0}};
    lp_table *table = lp_table_add(tables, "cases", "Cases", columns);
    table->is_raw = true;
    for (guint i = 0; i < predictions->len; i++) {
        const lp_prediction *at = predictions->pdata[i];
        const lp_case_outcome *outcome = &at->outcome;
        LP_TABLE_WORDS(table, outcome->set, outcome->site, outcome->pair, outcome->kind, at->text,
                       at->matcher, at->training, at->verdict, at->answer, at->reason);
        LP_TABLE_NUMBERS(table, at->number, outcome->line, outcome->is_gone, outcome->rank,
                         outcome->score, at->confidence);
    }
}

static void tabulate_timings(const GPtrArray *timings, GPtrArray *tables)
{
    static const lp_column columns[] = {LP_COLUMN(set, WORD),         LP_COLUMN(matcher, WORD),
                                        LP_COLUMN(protocol, WORD),    LP_COLUMN(cases, COUNT),
                                        LP_COLUMN(wall, AMOUNT),      LP_COLUMN(load, AMOUNT),
                                        LP_COLUMN(open, AMOUNT),      LP_COLUMN(prepare, AMOUNT),
                                        LP_COLUMN(shortlist, AMOUNT), LP_COLUMN(features, AMOUNT),
                                        LP_COLUMN(encode, AMOUNT),    LP_COLUMN(score, AMOUNT),
                                        LP_COLUMN(release, AMOUNT),   {0}};
    lp_table *table = lp_table_add(tables, "runs", "Seconds of each timed run", columns);
    table->is_raw = true;
    for (guint i = 0; i < timings->len; i++) {
        const lp_timing *at = timings->pdata[i];
        LP_TABLE_WORDS(table, at->set, at->matcher, at->protocol);
        LP_TABLE_NUMBERS(table, at->cases, at->wall_seconds);
        lp_table_numbers(table, at->watch.seconds, LP_T_COUNT);
    }
}

void lp_records_tabulate(const lp_records *records, GPtrArray *tables)
{
    tabulate_predictions(records->predictions, tables);
    tabulate_timings(records->timings, tables);
}

static const char *word_in(json_object *row, const char *key)
{
    const char *word = lp_json_string(row, key);
    return g_intern_string(word ? word : "");
}

static double number_in(json_object *row, const char *key, double otherwise)
{
    json_object *value = lp_json_member(row, key);
    return value && isfinite(json_object_get_double(value)) ? json_object_get_double(value)
                                                            : otherwise;
}

static int count_in(json_object *row, const char *key)
{
    return json_object_get_int(lp_json_member(row, key));
}

static lp_prediction prediction_in(json_object *row)
{
    return (lp_prediction){
        .outcome = {.set = word_in(row, "set"),
                    .site = word_in(row, "site"),
                    .pair = word_in(row, "pair"),
                    .kind = word_in(row, "kind"),
                    .line = count_in(row, "line"),
                    .is_gone = count_in(row, "gone"),
                    .rank = count_in(row, "rank"),
                    .score = number_in(row, "score", -INFINITY),
                    .is_accepted = lp_text_equal(word_in(row, "verdict"), "found")},
        .matcher = word_in(row, "matcher"),
        .training = word_in(row, "training"),
        .verdict = word_in(row, "verdict"),
        .text = word_in(row, "text"),
        .answer = word_in(row, "answer"),
        .reason = word_in(row, "reason"),
        .number = count_in(row, "number"),
        .confidence = CLAMP(number_in(row, "confidence", 0), 0, 1)};
}

static lp_timing timing_in(json_object *row)
{
    lp_timing timing = {word_in(row, "set"), word_in(row, "matcher"), word_in(row, "protocol"),
                        count_in(row, "cases"), .wall_seconds = number_in(row, "wall", NAN)};
    for (int part = 0; part < LP_T_COUNT; part++)
        timing.watch.seconds[part] = number_in(row, lp_part_names[part], 0);
    return timing;
}

char *lp_prediction_case(const lp_prediction *prediction)
{
    return g_strdup_printf("case %d of %s/%s", prediction->number, prediction->outcome.set,
                           prediction->outcome.pair);
}

static bool check_distinct(const GPtrArray *predictions, const char *path, lp_error *err)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < predictions->len; i++) {
        const lp_prediction *at = predictions->pdata[i];
        g_autofree char *name = lp_prediction_case(at);
        if (!g_hash_table_add(seen, g_strconcat(at->matcher, "\n", name, NULL)))
            return lp_fail(err, LP_E_INPUT, "%s: %s is there twice for the matcher '%s'", path,
                           name, at->matcher);
    }
    return true;
}

bool lp_records_read(lp_records *records, const char *path, lp_error *err)
{
    g_autoptr(json_object) saved = lp_json_read_file(path, json_type_object, err);
    if (!saved)
        return false;
    json_object *cases = lp_json_member(saved, "cases"), *runs = lp_json_member(saved, "runs");
    if (lp_json_length(cases) == 0)
        return lp_fail(err, LP_E_INPUT, "%s has no cases; give a results.json of 'limpet eval'",
                       path);
    for (size_t i = 0; i < lp_json_length(cases); i++) {
        lp_prediction read = prediction_in(lp_json_item(cases, i));
        if (!*read.matcher || read.outcome.rank < 0 || (read.outcome.is_gone && read.outcome.rank))
            return lp_fail(err, LP_E_INPUT, "%s: case %zu has no matcher, or an impossible rank",
                           path, i + 1);
        g_ptr_array_add(records->predictions, g_memdup2(&read, sizeof read));
    }
    for (size_t i = 0; i < lp_json_length(runs); i++) {
        lp_timing read = timing_in(lp_json_item(runs, i));
        g_ptr_array_add(records->timings, g_memdup2(&read, sizeof read));
    }
    return check_distinct(records->predictions, path, err);
}

GPtrArray *lp_records_split(const GPtrArray *items, size_t offset)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_word = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < items->len; i++) {
        char *word = G_STRUCT_MEMBER(char *, items->pdata[i], offset);
        GPtrArray *group = g_hash_table_lookup(by_word, word);
        if (!group) {
            g_hash_table_insert(by_word, word, group = g_ptr_array_new());
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group, items->pdata[i]);
    }
    return groups;
}
