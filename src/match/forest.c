#include "match/forest.h"

#include "base/text.h"

#include <math.h>

enum { MAX_TREE_DEPTH = 32 };

static const char signature[] = "limpet-model ", version[] = "1 ";

lp_forest *lp_forest_new(const char *name, const char *const *features, size_t feature_count)
{
    lp_forest *forest = g_new0(lp_forest, 1);
    forest->name = g_strdup(name);
    forest->features = g_new0(char *, feature_count + 1);
    for (size_t i = 0; i < feature_count; i++)
        forest->features[i] = g_strdup(features[i]);
    forest->splits = g_array_new(false, false, sizeof(lp_split));
    forest->roots = g_array_new(false, false, sizeof(unsigned));
    return forest;
}

void lp_forest_free(lp_forest *forest)
{
    if (!forest)
        return;
    g_free(forest->name);
    g_strfreev(forest->features);
    g_array_unref(forest->splits);
    g_array_unref(forest->roots);
    g_free(forest);
}

float lp_forest_score(const lp_forest *forest, const float *features)
{
    const lp_split *splits = (const lp_split *)(void *)forest->splits->data;
    float sum = 0;
    for (guint i = 0; i < forest->roots->len; i++) {
        const lp_split *at = splits + g_array_index(forest->roots, unsigned, i);
        while (at->feature >= 0) {
            float value = features[at->feature];
            at = value < at->value || (at->missing_goes_left && isnan(value)) ? at + 1
                                                                              : splits + at->right;
        }
        sum += at->value;
    }
    return sum;
}

static void free_forest(void *forest)
{
    lp_forest_free(forest);
}

lp_match_model *lp_match_model_new(const char *matcher)
{
    lp_match_model *model = g_new(lp_match_model, 1);
    *model = (lp_match_model){g_strdup(matcher), g_new0(char *, 1),
                              g_ptr_array_new_with_free_func(free_forest)};
    return model;
}

void lp_match_model_free(lp_match_model *model)
{
    if (!model)
        return;
    g_free(model->matcher);
    g_strfreev(model->left_out);
    g_ptr_array_unref(model->forests);
    g_free(model);
}

/* Returns the rest of the line, or NULL. */
static char *read_subtree(lp_forest *forest, guint feature_count, char *text, int depth)
{
    if (*text != ' ' || depth > MAX_TREE_DEPTH)
        return NULL;
    char *start = text + 1, *end = start + strspn(start, "0123456789");
    lp_split split = {.feature = -1, .missing_goes_left = *end == '?'};
    if (*end == '<' || *end == '?') {
        guint64 feature = g_ascii_strtoull(start, NULL, 10);
        if (feature >= feature_count)
            return NULL;
        split.feature = (int)feature;
        start = end + 1;
    }
    split.value = (float)g_ascii_strtod(start, &end);
    guint index = forest->splits->len;
    g_array_append_val(forest->splits, split);
    if (end == start || !isfinite(split.value))
        return NULL;
    if (split.feature < 0)
        return end;
    end = read_subtree(forest, feature_count, end, depth + 1);
    g_array_index(forest->splits, lp_split, index).right = forest->splits->len;
    return end ? read_subtree(forest, feature_count, end, depth + 1) : NULL;
}

static bool read_line(lp_match_model *model, char *line)
{
    if (g_str_has_prefix(line, "tree ") && model->forests->len) {
        lp_forest *forest = model->forests->pdata[model->forests->len - 1];
        g_array_append_val(forest->roots, forest->splits->len);
        const char *rest = read_subtree(forest, g_strv_length(forest->features), line + 4, 0);
        return rest && !*rest;
    }
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    guint count = g_strv_length(words);
    if (lp_text_equal(words[0], "left-out")) {
        g_strfreev(model->left_out);
        model->left_out = g_strdupv(words + 1);
        return true;
    }
    if (count < 4 || !lp_text_equal(words[0], "forest"))
        return false;
    lp_forest *forest = lp_forest_new(words[1], (const char *const *)words + 3, count - 3);
    forest->threshold = (float)g_ascii_strtod(words[2], NULL);
    g_ptr_array_add(model->forests, forest);
    return isfinite(forest->threshold);
}

lp_match_model *lp_match_model_read(const char *text, size_t length, lp_error *err)
{
    g_autofree char *copy = g_strndup(text, length);
    if (!g_str_has_prefix(copy, signature) || !g_utf8_validate(copy, -1, NULL)) {
        lp_fail(err, LP_E_INPUT, "it is not a model that 'limpet train' wrote");
        return NULL;
    }
    if (!g_str_has_prefix(copy + strlen(signature), version)) {
        lp_fail(err, LP_E_UNSUPPORTED, "the model has another format version; train it again");
        return NULL;
    }
    /* Git may have changed the line endings, so the checksum leaves them out. */
    g_auto(GStrv) lines = g_strsplit(copy, "\n", -1);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    size_t count = 0;
    for (; lines[count] && !g_str_has_prefix(g_strchomp(lines[count]), "end "); count++)
        g_checksum_update(checksum, (const guchar *)lines[count], -1);
    if (!lines[count] || !lp_text_equal(lines[count] + 4, g_checksum_get_string(checksum))) {
        lp_fail(err, LP_E_INPUT, "the model is cut short or damaged; train it again");
        return NULL;
    }
    g_autoptr(lp_match_model) model = lp_match_model_new(strrchr(lines[0], ' ') + 1);
    for (size_t i = 1; i < count; i++) {
        if (!read_line(model, lines[i])) {
            lp_fail(err, LP_E_SYNTAX, "line %zu of the model is malformed", i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&model);
}

/* With the fewest digits that read back as the same float. */
static void write_number(GString *text, float value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE], format[] = "%.4g";
    for (; format[2] <= '9'; format[2]++)
        if ((float)g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, value), NULL) ==
            value)
            break;
    g_string_append(text, digits);
}

static void write_forest(GString *text, const lp_forest *forest)
{
    g_autofree char *features = g_strjoinv(" ", forest->features);
    g_string_append_printf(text, "\nforest %s ", forest->name);
    write_number(text, forest->threshold);
    g_string_append_printf(text, " %s", features);
    for (guint i = 0, tree = 0; i < forest->splits->len; i++) {
        const lp_split *split = &g_array_index(forest->splits, lp_split, i);
        bool is_root =
            tree < forest->roots->len && g_array_index(forest->roots, unsigned, tree) == i;
        g_string_append(text, is_root ? "\ntree " : " ");
        tree += is_root;
        if (split->feature >= 0)
            g_string_append_printf(text, "%d%c", split->feature,
                                   split->missing_goes_left ? '?' : '<');
        write_number(text, split->value);
    }
}

GString *lp_match_model_write(const lp_match_model *model)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s%s%s\nleft-out", signature, version, model->matcher);
    for (char **site = model->left_out; *site; site++)
        g_string_append_printf(text, " %s", *site);
    for (guint i = 0; i < model->forests->len; i++)
        write_forest(text, model->forests->pdata[i]);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    g_autofree char *joined = g_strjoinv("", lines);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined, -1);
    g_string_append_printf(text, "\nend %s\n", sum);
    return text;
}

bool lp_match_model_check(const lp_match_model *model, unsigned index, const char *name,
                          const char *const *features, size_t feature_count, lp_error *err)
{
    const lp_forest *forest = index < model->forests->len ? model->forests->pdata[index] : NULL;
    if (!forest || !lp_text_equal(forest->name, name))
        return lp_fail(err, LP_E_INPUT, "the model has no %s; train it again", name);
    bool is_same = g_strv_length(forest->features) == feature_count;
    for (size_t i = 0; is_same && i < feature_count; i++)
        is_same = lp_text_equal(forest->features[i], features[i]);
    return is_same || lp_fail(err, LP_E_INPUT,
                              "the model's %s was trained on other features than this version of "
                              "limpet has; train it again",
                              name);
}
