#include "embed/config.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "embed/kernel.h"

json_object *lp_model_read_json(const char *folder, const char *name, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    size_t length;
    g_autofree char *text = lp_file_read(path, LP_MAX_MODEL_JSON_BYTES, &length, err);
    if (!text)
        return NULL;
    json_object *value = lp_json_parse(text, length, err);
    if (!value)
        lp_error_prefix(err, "%s", path);
    return value;
}

static bool refuse(const char *folder, const char *file, const char *need, lp_error *err)
{
    return lp_fail(err, LP_E_UNSUPPORTED, "%s/%s: limpet needs %s", folder, file, need);
}

/* 0 where it is missing or past the limit. */
static size_t size_of(json_object *object, const char *key, size_t limit)
{
    size_t size = json_object_get_uint64(lp_json_member(object, key));
    return size <= limit ? size : 0;
}

static bool is_set(json_object *object, const char *key)
{
    return json_object_get_boolean(lp_json_member(object, key));
}

static bool is_multiple(size_t size, size_t step)
{
    return size && step && size % step == 0;
}

static bool read_body(const char *folder, lp_model_config *config, lp_error *err)
{
    const char *file = "config.json";
    g_autoptr(json_object) json = lp_model_read_json(folder, file, err);
    if (!json)
        return false;
    bool distilled = lp_text_equal(lp_json_string(json, "model_type"), "distilbert");
    const char *positions = lp_json_string(json, "position_embedding_type");
    if ((!distilled && !lp_text_equal(lp_json_string(json, "model_type"), "bert")) ||
        !lp_text_equal(lp_json_string(json, distilled ? "activation" : "hidden_act"), "gelu") ||
        (positions && !lp_text_equal(positions, "absolute")))
        return refuse(folder, file, "BERT or DistilBERT, with GELU and absolute positions", err);

    json_object *epsilon = lp_json_member(json, "layer_norm_eps");
    *config = (lp_model_config){
        .distilled = distilled,
        .layers = size_of(json, distilled ? "n_layers" : "num_hidden_layers", LP_MAX_MODEL_LAYERS),
        .width = size_of(json, distilled ? "dim" : "hidden_size", LP_MAX_MODEL_WIDTH),
        .heads = size_of(json, distilled ? "n_heads" : "num_attention_heads", LP_MAX_MODEL_WIDTH),
        .inner_width =
            size_of(json, distilled ? "hidden_dim" : "intermediate_size", LP_MAX_MODEL_WIDTH),
        .vocabulary = size_of(json, "vocab_size", INT32_MAX),
        .positions = size_of(json, "max_position_embeddings", INT32_MAX),
        .token_types = distilled ? 0 : size_of(json, "type_vocab_size", INT32_MAX),
        .epsilon = epsilon ? (float)json_object_get_double(epsilon) : 1e-12f,
    };
    config->dimensions = config->width;
    if (!config->layers || !config->vocabulary || !(distilled || config->token_types) ||
        !is_multiple(config->width, config->heads * LP_FEATURE_STEP) ||
        !is_multiple(config->inner_width, LP_FEATURE_STEP))
        return lp_fail(err, LP_E_LIMIT,
                       "%s/%s: a size is missing or past the limits of %d layers and a width of %d,"
                       " in steps of %d",
                       folder, file, LP_MAX_MODEL_LAYERS, LP_MAX_MODEL_WIDTH, LP_FEATURE_STEP);
    return true;
}

static bool read_text_settings(const char *folder, lp_model_config *config, lp_error *err)
{
    const char *file = "sentence_bert_config.json";
    g_autoptr(json_object) json = lp_model_read_json(folder, file, err);
    if (!json)
        return false;
    config->max_tokens =
        size_of(json, "max_seq_length", MIN(config->positions, LP_MAX_MODEL_TOKENS));
    if (config->max_tokens < 2)
        return refuse(folder, file,
                      "a max_seq_length within the model's positions and the limit "
                      "of " G_STRINGIFY(LP_MAX_MODEL_TOKENS),
                      err);
    return !is_set(json, "do_lower_case") || refuse(folder, file, "do_lower_case off", err);
}

static bool check_pooling(const char *folder, lp_error *err)
{
    const char *file = "1_Pooling/config.json";
    g_autoptr(json_object) json = lp_model_read_json(folder, file, err);
    if (!json)
        return false;
    if (!is_set(json, "pooling_mode_mean_tokens"))
        return refuse(folder, file, "mean pooling", err);
    int modes = 0;
    json_object_iter member;
    json_object_object_foreachC(json, member) modes +=
        g_str_has_prefix(member.key, "pooling_mode_") && json_object_get_boolean(member.val);
    return modes == 1 || refuse(folder, file, "mean pooling alone", err);
}

static bool read_dense(const char *folder, lp_model_config *config, lp_error *err)
{
    const char *file = "2_Dense/config.json";
    g_autoptr(json_object) json = lp_model_read_json(folder, file, err);
    if (!json)
        return false;
    config->has_dense = true;
    config->dimensions = size_of(json, "out_features", LP_MAX_MODEL_WIDTH);
    const char *activation = lp_json_string(json, "activation_function");
    if (!activation || !g_str_has_suffix(activation, ".Tanh") ||
        !is_multiple(config->dimensions, LP_FEATURE_STEP))
        return refuse(folder, file, "a tanh layer whose width is a multiple of 8", err);
    return true;
}

static bool is_module(json_object *modules, size_t index, const char *suffix)
{
    const char *type = lp_json_string(lp_json_item(modules, index), "type");
    return type && g_str_has_suffix(type, suffix);
}

bool lp_model_config_read(const char *folder, lp_model_config *config, lp_error *err)
{
    if (!read_body(folder, config, err) || !read_text_settings(folder, config, err) ||
        !check_pooling(folder, err))
        return false;
    g_autoptr(json_object) modules = lp_model_read_json(folder, "modules.json", err);
    if (!modules)
        return false;
    bool dense = is_module(modules, 2, ".Dense");
    size_t count = dense ? 3 : 2;
    if (!is_module(modules, 0, ".Transformer") || !is_module(modules, 1, ".Pooling") ||
        lp_json_length(modules) != count + is_module(modules, count, ".Normalize"))
        return refuse(folder, "modules.json",
                      "Transformer and Pooling, then at most Dense and Normalize", err);
    return !dense || read_dense(folder, config, err);
}
