#include "lab/train/boost.h"

#include "base/json.h"

#include <math.h>

lp_rows *lp_rows_new(size_t width)
{
    lp_rows *rows = g_new(lp_rows, 1);
    *rows = (lp_rows){
        width, g_array_new(false, false, sizeof(float)), g_array_new(false, false, sizeof(float)),
        g_array_new(false, false, sizeof(float)), g_array_new(false, false, sizeof(guint))};
    return rows;
}

void lp_rows_add(lp_rows *rows, const float *values, float label, float weight)
{
    g_array_append_vals(rows->values, values, (guint)rows->width);
    g_array_append_val(rows->labels, label);
    g_array_append_val(rows->weights, weight);
}

void lp_rows_free(lp_rows *rows)
{
    if (!rows)
        return;
    g_array_unref(rows->values);
    g_array_unref(rows->labels);
    g_array_unref(rows->weights);
    g_array_unref(rows->group_ends);
    g_free(rows);
}

static float four_digits(double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return (float)g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.4g", value), NULL);
}

void lp_forest_rescale(lp_forest *forest, double scale, double shift)
{
    guint first_end =
        forest->roots->len > 1 ? g_array_index(forest->roots, unsigned, 1) : forest->splits->len;
    for (guint i = 0; i < forest->splits->len; i++) {
        lp_split *split = &g_array_index(forest->splits, lp_split, i);
        if (split->feature < 0)
            split->value = four_digits(split->value * scale + (i < first_end ? shift : 0));
    }
}

#ifndef LP_HAVE_XGBOOST

lp_forest *lp_boost(const lp_rows *rows G_GNUC_UNUSED,
                    const lp_boost_settings *settings G_GNUC_UNUSED, lp_error *err)
{
    lp_fail(err, LP_E_UNSUPPORTED,
            "this build cannot train: install libxgboost-dev and build again");
    return NULL;
}

#else

#include <xgboost/c_api.h>

static float *floats(const GArray *array)
{
    return (float *)(void *)array->data;
}

static bool set_number(BoosterHandle booster, const char *name, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return XGBoosterSetParam(booster, name,
                             g_ascii_formatd(digits, sizeof digits, "%.10g", value)) == 0;
}

static bool configure(BoosterHandle booster, const lp_boost_settings *settings, size_t width)
{
    g_autoptr(GString) directions = g_string_new("(");
    for (size_t i = 0; i < width; i++)
        g_string_append_printf(directions, "%d%c",
                               settings->directions ? settings->directions[i] : 0,
                               i + 1 < width ? ',' : ')');
    const struct {
        const char *name;
        double value;
    } numbers[] = {
        {"max_depth", settings->depth},
        {"max_bin", settings->bins},
        {"eta", settings->rate},
        {"min_child_weight", settings->least_weight},
        {"alpha", settings->l1},
        {"lambda", settings->l2},
        {"subsample", settings->row_share},
        {"colsample_bytree", settings->feature_share},
        {"seed", settings->seed},
        {"base_score", 0.5},
        {"nthread", 1},
        {"verbosity", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (!set_number(booster, numbers[i].name, numbers[i].value))
            return false;
    return XGBoosterSetParam(booster, "objective", "binary:logistic") == 0 &&
           XGBoosterSetParam(booster, "tree_method", "hist") == 0 &&
           XGBoosterSetParam(booster, "monotone_constraints", directions->str) == 0;
}

/* LightGBM's LambdaRank, for one query that has at most one match. XGBoost's own samples pairs. */
static void rank_gradients(const float *scores, const float *labels, guint count, float *gradients,
                           float *hessians)
{
    g_autofree double *discounts = g_new(double, count);
    guint match = count;
    bool are_equal = true;
    for (guint i = 0; i < count; i++) {
        guint rank = 0;
        for (guint k = 0; k < count; k++)
            rank += scores[k] > scores[i] || (scores[k] == scores[i] && k < i);
        discounts[i] = 1 / log2(2 + rank);
        match = labels[i] > 0 ? i : match;
        are_equal &= scores[i] == scores[0];
    }
    double total = 0, least_discount = 1 / log2(2 + 29); /* one of a pair is in the top 30 */
    for (guint i = 0; match < count && i < count; i++) {
        if (i == match || MAX(discounts[i], discounts[match]) < least_discount)
            continue;
        double lead = scores[match] - scores[i], error = 1 / (1 + exp(lead));
        double gain = fabs(discounts[match] - discounts[i]) / (are_equal ? 1 : 0.01 + fabs(lead));
        gradients[match] -= gradients[i] = (float)(error * gain);
        hessians[match] += hessians[i] = (float)(error * (1 - error) * gain);
        total += 2 * error * gain;
    }
    for (guint i = 0; total > 0 && i < count; i++) {
        gradients[i] *= (float)(log2(1 + total) / total);
        hessians[i] *= (float)(log2(1 + total) / total);
    }
}

static bool grow_ranking_tree(BoosterHandle booster, DMatrixHandle matrix, const lp_rows *rows)
{
    bst_ulong count;
    const float *scores;
    if (XGBoosterPredict(booster, matrix, 1, 0, 1, &count, &scores) != 0)
        return false;
    g_autofree float *gradients = g_new0(float, count), *hessians = g_new0(float, count);
    for (guint i = 0, start = 0; i < rows->group_ends->len; i++) {
        guint end = g_array_index(rows->group_ends, guint, i);
        rank_gradients(scores + start, floats(rows->labels) + start, end - start, gradients + start,
                       hessians + start);
        start = end;
    }
    return XGBoosterBoostOneIter(booster, matrix, gradients, hessians, count) == 0;
}

static json_object *entry(json_object *tree, const char *key, int node)
{
    return lp_json_item(lp_json_member(tree, key), (size_t)node);
}

static void export_subtree(json_object *tree, int node, GArray *splits, double *gains)
{
    int left = json_object_get_int(entry(tree, "left_children", node));
    lp_split split = {
        .feature = left < 0 ? -1 : json_object_get_int(entry(tree, "split_indices", node)),
        .missing_goes_left = json_object_get_boolean(entry(tree, "default_left", node)),
        .value = (float)json_object_get_double(entry(tree, "split_conditions", node))};
    guint index = splits->len;
    g_array_append_val(splits, split);
    if (left < 0)
        return;
    if (gains)
        gains[split.feature] += json_object_get_double(entry(tree, "loss_changes", node));
    export_subtree(tree, left, splits, gains);
    g_array_index(splits, lp_split, index).right = splits->len;
    export_subtree(tree, json_object_get_int(entry(tree, "right_children", node)), splits, gains);
}

static lp_forest *export(BoosterHandle booster, const lp_boost_settings *settings, size_t width)
{
    bst_ulong length;
    const char *text;
    if (XGBoosterSaveModelToBuffer(booster, "{\"format\": \"json\"}", &length, &text) != 0)
        return NULL;
    g_autoptr(json_object) saved = lp_json_parse(text, length, NULL);
    json_object *booster_part =
        lp_json_member(lp_json_member(saved, "learner"), "gradient_booster");
    json_object *trees = lp_json_member(lp_json_member(booster_part, "model"), "trees");
    if (!trees)
        return NULL;
    lp_forest *forest = lp_forest_new(settings->name, settings->features, width);
    for (size_t i = 0; i < lp_json_length(trees); i++) {
        g_array_append_val(forest->roots, forest->splits->len);
        export_subtree(lp_json_item(trees, i), 0, forest->splits, settings->gains);
    }
    lp_forest_rescale(forest, 1, 0);
    return forest;
}

lp_forest *lp_boost(const lp_rows *rows, const lp_boost_settings *settings, lp_error *err)
{
    guint count = rows->labels->len;
    if (count == 0) {
        lp_fail(err, LP_E_INPUT, "there are too few cases to train the %s", settings->name);
        return NULL;
    }
    DMatrixHandle matrix = NULL;
    BoosterHandle booster = NULL;
    bool works = XGDMatrixCreateFromMat_omp(floats(rows->values), count, rows->width, NAN, &matrix,
                                            1) == 0 &&
                 XGDMatrixSetFloatInfo(matrix, "label", floats(rows->labels), count) == 0 &&
                 XGDMatrixSetFloatInfo(matrix, "weight", floats(rows->weights), count) == 0 &&
                 XGBoosterCreate(&matrix, 1, &booster) == 0 &&
                 configure(booster, settings, rows->width);
    for (int i = 0; works && i < settings->trees; i++)
        works = settings->ranks ? grow_ranking_tree(booster, matrix, rows)
                                : XGBoosterUpdateOneIter(booster, i, matrix) == 0;
    lp_forest *forest = works ? export(booster, settings, rows->width) : NULL;
    if (!forest)
        lp_fail(err, LP_E_INPUT, "XGBoost could not train the %s: %s", settings->name,
                XGBGetLastError());
    if (booster)
        XGBoosterFree(booster);
    if (matrix)
        XGDMatrixFree(matrix);
    return forest;
}

#endif
