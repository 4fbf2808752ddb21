#include "links/drift/model.h"

#include "base/file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "links/drift/word_evidence.h"

#include <math.h>

/* Arrays are in base 64, as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
enum { FORMAT = 1 };

extern const char lp_default_link_model[], lp_semlink_model[], lp_link_verdict_model[];

static const char *const method_names[] = {"default", "semlink", "overlap", "llm", "none"};

void lp_network_apply(const lp_network *network, const float *input, float *output)
{
    float rows[2][LP_NETWORK_WIDTH];
    for (size_t n = 0; n < network->depth; n++) {
        const lp_dense *layer = &network->layers[n];
        float *sums = n + 1 == network->depth ? output : rows[n % 2];
        memcpy(sums, layer->values + layer->inputs * layer->outputs, layer->outputs * sizeof *sums);
        for (size_t i = 0; i < layer->inputs; i++) {
            float value = n > 0 ? MAX(input[i], 0) : input[i];
            const float *weights = layer->values + i * layer->outputs;
            for (size_t o = 0; value != 0 && o < layer->outputs; o++)
                sums[o] += value * weights[o];
        }
        input = sums;
    }
}

float lp_network_score(const lp_network *network, const float *input)
{
    float logit = 0;
    lp_network_apply(network, input, &logit);
    return 1 / (1 + expf(-logit));
}

void lp_network_clear(lp_network *network)
{
    for (size_t n = 0; n < network->depth; n++)
        g_free(network->layers[n].values);
    network->depth = 0;
}

bool lp_link_method_named(const char *name, lp_link_method *method, lp_error *err)
{
    for (*method = 0; *method < G_N_ELEMENTS(method_names); ++*method)
        if (!name || lp_text_equal(name, method_names[*method]))
            return true;
    return lp_fail(err, LP_E_INPUT,
                   "the methods are default, semlink, overlap, llm and none, not '%s'", name);
}

static size_t width_in(json_object *object, const char *key)
{
    return (size_t)CLAMP(json_object_get_int(lp_json_member(object, key)), 0, LP_NETWORK_WIDTH);
}

static void *bytes_in(json_object *object, const char *key, size_t *length)
{
    const char *encoded = lp_json_string(object, key);
    return g_base64_decode(encoded ? encoded : "", length);
}

/* An `inputs` or `outputs` of 0 accepts any number. */
static bool read_network(json_object *layers, size_t inputs, size_t outputs, lp_network *network)
{
    for (size_t n = 0; n < MIN(lp_json_length(layers), LP_NETWORK_LAYERS); n++) {
        json_object *written = lp_json_item(layers, n);
        size_t length;
        lp_dense *layer = &network->layers[network->depth++];
        *layer = (lp_dense){width_in(written, "inputs"), width_in(written, "outputs"),
                            bytes_in(written, "values", &length)};
        if ((inputs && layer->inputs != inputs) || !layer->outputs ||
            length != (layer->inputs + 1) * layer->outputs * sizeof(float))
            return false;
        inputs = layer->outputs;
    }
    return network->depth > 0 && (!outputs || inputs == outputs);
}

static bool read_model(lp_link_model *model, json_object *file)
{
    model->encoder = g_strdup(lp_json_string(file, "encoder"));
    model->threshold = (float)json_object_get_double(lp_json_member(file, "threshold"));
    if (width_in(file, "format") != FORMAT ||
        (model->method == LP_METHOD_SEMLINK && !model->encoder) ||
        !lp_text_equal(lp_json_string(file, "method"), method_names[model->method]))
        return false;
    if (model->method == LP_METHOD_SEMLINK)
        return read_network(lp_json_member(file, "projection"), 0, 0, &model->projection) &&
               read_network(lp_json_member(file, "head"),
                            model->projection.layers[model->projection.depth - 1].outputs, 1,
                            &model->head);
    size_t length;
    g_autofree void *rarities = bytes_in(file, "rarities", &length);
    model->rarities = g_array_append_vals(g_array_new(false, false, sizeof(uint32_t)), rarities,
                                          (unsigned)(length / sizeof(uint32_t)));
    return read_network(lp_json_member(file, "by_words"), LP_WORD_FEATURES, 1, &model->by_words);
}

lp_link_model *lp_link_model_load(lp_link_method method, const char *path, lp_error *err)
{
    size_t length;
    g_autofree char *read = path ? lp_file_read(path, LP_MAX_MODEL_JSON_BYTES, &length, err) : NULL;
    if (path && !read)
        return NULL;
    const char *text = path                          ? read
                       : method == LP_METHOD_SEMLINK ? lp_semlink_model
                                                     : lp_default_link_model;
    g_autoptr(json_object) file = lp_json_parse(text, strlen(text), NULL);
    g_autoptr(lp_link_model) model = g_new0(lp_link_model, 1);
    model->method = method;
    if (read_model(model, file))
        return g_steal_pointer(&model);
    lp_fail(err, LP_E_INPUT,
            "%s is not a model from this version's 'limpet train links --method %s'",
            path ? path : "the built-in file", method_names[method]);
    return NULL;
}

lp_link_verdicts lp_link_verdicts_load(size_t features)
{
    g_autoptr(json_object) file =
        lp_json_parse(lp_link_verdict_model, strlen(lp_link_verdict_model), NULL);
    lp_link_verdicts verdicts = {
        .suspect_below = (float)json_object_get_double(lp_json_member(file, "suspect_below")),
        .drift_below = (float)json_object_get_double(lp_json_member(file, "drift_below"))};
    /* While new features are being gathered there is no network for them, and it flags nothing. */
    if (!read_network(lp_json_member(file, "network"), features, 1, &verdicts.network)) {
        lp_network_clear(&verdicts.network);
        verdicts.suspect_below = verdicts.drift_below = 0;
    }
    return verdicts;
}

static void set_bytes(json_object *object, const char *key, const void *bytes, size_t length)
{
    g_autofree char *encoded = g_base64_encode(bytes, length);
    lp_json_set_string(object, key, encoded);
}

static void set_network(json_object *file, const char *key, const lp_network *network)
{
    json_object *layers = json_object_new_array();
    for (const lp_dense *layer = network->layers; layer < network->layers + network->depth;
         layer++) {
        json_object *written = json_object_new_object();
        lp_json_set_int(written, "inputs", (int64_t)layer->inputs);
        lp_json_set_int(written, "outputs", (int64_t)layer->outputs);
        set_bytes(written, "values", layer->values,
                  (layer->inputs + 1) * layer->outputs * sizeof(float));
        json_object_array_add(layers, written);
    }
    json_object_object_add(file, key, layers);
}

bool lp_link_model_save(const lp_link_model *model, const char *path, lp_error *err)
{
    g_autoptr(json_object) file = json_object_new_object();
    lp_json_set_int(file, "format", FORMAT);
    lp_json_set_string(file, "method", method_names[model->method]);
    if (model->method == LP_METHOD_SEMLINK) {
        lp_json_set_string(file, "encoder", model->encoder);
        lp_json_set_number(file, "threshold", model->threshold);
        set_network(file, "projection", &model->projection);
        set_network(file, "head", &model->head);
    } else {
        set_network(file, "by_words", &model->by_words);
        set_bytes(file, "rarities", model->rarities->data, model->rarities->len * sizeof(uint32_t));
    }
    g_autofree char *text = g_strconcat(lp_json_text(file), "\n", NULL);
    return lp_file_write(path, text, strlen(text), err);
}

void lp_link_model_free(lp_link_model *model)
{
    if (!model)
        return;
    lp_network_clear(&model->by_words);
    lp_network_clear(&model->projection);
    lp_network_clear(&model->head);
    g_clear_pointer(&model->rarities, g_array_unref);
    g_free(model->encoder);
    g_free(model);
}
