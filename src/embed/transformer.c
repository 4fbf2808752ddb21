#include "embed/transformer.h"

#include "base/limits.h"
#include "embed/safetensors.h"

#include <math.h>
#include <string.h>

typedef struct {
    lp_linear query, key, value, mix, expand, contract;
    lp_layer_norm after_attention, after_contract;
} block;

struct lp_transformer {
    lp_model_config config;
    const lp_kernel *kernel;
    lp_tensors *body_file, *dense_file;
    const float *words, *positions, *token_types;
    lp_layer_norm after_embedding;
    block blocks[LP_MAX_MODEL_LAYERS];
    lp_linear dense;
};

/* Reads tensors whose names start with `prefix`, and remembers the first failure. */
typedef struct {
    const lp_model_config *config;
    const lp_tensors *file;
    char prefix[32];
    bool failed;
    lp_error *err;
} reader;

static const float *read_tensor(reader *in, const char *name, const char *part, size_t rows,
                                size_t columns)
{
    g_autofree char *full = g_strconcat(in->prefix, name, ".", part, NULL);
    const float *data = in->failed ? NULL : lp_tensors_get(in->file, full, rows, columns, in->err);
    in->failed = !data;
    return data;
}

static lp_linear read_linear(reader *in, const char *name, size_t inputs, size_t outputs)
{
    const float *weights = read_tensor(in, name, "weight", outputs, inputs);
    return (lp_linear){weights, read_tensor(in, name, "bias", 0, outputs), inputs, outputs};
}

static lp_layer_norm read_norm(reader *in, const char *name)
{
    size_t width = in->config->width;
    const float *scale = read_tensor(in, name, "weight", 0, width);
    return (lp_layer_norm){scale, read_tensor(in, name, "bias", 0, width), width,
                           in->config->epsilon};
}

static void read_block(reader *in, size_t index, block *out)
{
    static const struct block_names {
        const char *stack, *query, *key, *value, *mix, *after_attention;
        const char *expand, *contract, *after_contract;
    } bert = {"encoder",
              "attention.self.query",
              "attention.self.key",
              "attention.self.value",
              "attention.output.dense",
              "attention.output.LayerNorm",
              "intermediate.dense",
              "output.dense",
              "output.LayerNorm"},
      distilbert = {"transformer",     "attention.q_lin",   "attention.k_lin",
                    "attention.v_lin", "attention.out_lin", "sa_layer_norm",
                    "ffn.lin1",        "ffn.lin2",          "output_layer_norm"};
    const struct block_names *names = in->config->distilled ? &distilbert : &bert;
    size_t width = in->config->width, inner = in->config->inner_width;
    g_snprintf(in->prefix, sizeof in->prefix, "%s.layer.%zu.", names->stack, index);
    out->query = read_linear(in, names->query, width, width);
    out->key = read_linear(in, names->key, width, width);
    out->value = read_linear(in, names->value, width, width);
    out->mix = read_linear(in, names->mix, width, width);
    out->after_attention = read_norm(in, names->after_attention);
    out->expand = read_linear(in, names->expand, width, inner);
    out->contract = read_linear(in, names->contract, inner, width);
    out->after_contract = read_norm(in, names->after_contract);
}

static lp_tensors *open_weights(const char *folder, const char *module, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, module, "model.safetensors", NULL);
    return lp_tensors_open(path, err);
}

lp_transformer *lp_transformer_load(const char *folder, const lp_model_config *config,
                                    const lp_kernel *kernel, lp_error *err)
{
    g_autoptr(lp_transformer) model = g_new0(lp_transformer, 1);
    model->config = *config;
    model->kernel = kernel;
    model->body_file = open_weights(folder, "", err);
    reader in = {config, model->body_file, "embeddings.", !model->body_file, err};
    size_t width = config->width;
    model->words = read_tensor(&in, "word_embeddings", "weight", config->vocabulary, width);
    model->positions = read_tensor(&in, "position_embeddings", "weight", config->positions, width);
    if (config->token_types)
        model->token_types =
            read_tensor(&in, "token_type_embeddings", "weight", config->token_types, width);
    model->after_embedding = read_norm(&in, "LayerNorm");
    for (size_t i = 0; i < config->layers; i++)
        read_block(&in, i, &model->blocks[i]);

    if (config->has_dense && !in.failed) {
        model->dense_file = open_weights(folder, "2_Dense", err);
        in = (reader){config, model->dense_file, "", !model->dense_file, err};
        model->dense = read_linear(&in, "linear", width, config->dimensions);
    }
    return in.failed ? NULL : g_steal_pointer(&model);
}

void lp_transformer_free(lp_transformer *transformer)
{
    if (!transformer)
        return;
    lp_tensors_free(transformer->body_file);
    lp_tensors_free(transformer->dense_file);
    g_free(transformer);
}

/* One call's texts and memory. Attention crosses panels, so its four matrices have whole rows. */
typedef struct {
    const lp_transformer *model;
    const size_t *starts;
    size_t count, tokens, stride;
    float *state;                         /* panels, one after another */
    float *query, *key, *value, *context; /* [width][stride] */
    float *narrow, *wide;                 /* one panel each */
} pass;

static float *state_of(const pass *run, size_t token)
{
    return run->state + token / LP_PANEL * LP_PANEL * run->model->config.width + token % LP_PANEL;
}

static size_t panel_size(size_t total, size_t first)
{
    return MIN(total - first, (size_t)LP_PANEL);
}

static void look_up(const pass *run, const int32_t *ids)
{
    const lp_transformer *model = run->model;
    size_t width = model->config.width;
    for (size_t text = 0; text < run->count; text++) {
        for (size_t i = run->starts[text]; i < run->starts[text + 1]; i++) {
            const float *word = model->words + (size_t)ids[i] * width;
            const float *position = model->positions + (i - run->starts[text]) * width;
            float *column = state_of(run, i - run->starts[0]);
            for (size_t f = 0; f < width; f++)
                column[f * LP_PANEL] = word[f] + position[f];
        }
    }
    for (size_t i = 0; model->token_types && i < width * LP_PANEL; i++)
        run->narrow[i] = model->token_types[i / LP_PANEL];
    for (size_t t = 0; t < run->tokens; t += LP_PANEL)
        model->kernel->add_norm(&model->after_embedding, state_of(run, t), run->narrow,
                                panel_size(run->tokens, t));
}

static void attend(const pass *run, const block *layer)
{
    const lp_kernel *kernel = run->model->kernel;
    const lp_linear *projections[] = {&layer->query, &layer->key, &layer->value};
    float *results[] = {run->query, run->key, run->value};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        for (size_t t = 0; t < run->tokens; t += LP_PANEL)
            kernel->linear(projections[i], state_of(run, t), panel_size(run->tokens, t), false,
                           results[i] + t, run->stride);

    size_t width = run->model->config.width, features = width / run->model->config.heads;
    for (size_t row = 0; row < width; row += features) {
        for (size_t text = 0; text < run->count; text++) {
            size_t at = row * run->stride + run->starts[text] - run->starts[0];
            lp_head head = {run->query + at,   run->key + at, run->value + at,
                            run->context + at, features,      run->stride};
            kernel->attend(&head, run->starts[text + 1] - run->starts[text]);
        }
    }
}

static void feed_forward(const pass *run, const block *layer, size_t first)
{
    const lp_kernel *kernel = run->model->kernel;
    size_t tokens = panel_size(run->tokens, first);
    float *state = state_of(run, first);
    for (size_t f = 0; f < run->model->config.width; f++)
        memcpy(run->wide + f * LP_PANEL, run->context + f * run->stride + first,
               LP_PANEL * sizeof(float));
    kernel->linear(&layer->mix, run->wide, tokens, false, run->narrow, LP_PANEL);
    kernel->add_norm(&layer->after_attention, state, run->narrow, tokens);
    kernel->linear(&layer->expand, state, tokens, true, run->wide, LP_PANEL);
    kernel->linear(&layer->contract, run->wide, tokens, false, run->narrow, LP_PANEL);
    kernel->add_norm(&layer->after_contract, state, run->narrow, tokens);
}

static void average(const pass *run, size_t text, float *mean)
{
    size_t width = run->model->config.width;
    size_t start = run->starts[text] - run->starts[0], end = run->starts[text + 1] - run->starts[0];
    for (size_t f = 0; f < width; f++)
        mean[f * LP_PANEL] = 0;
    for (size_t t = start; t < end; t++) {
        const float *column = state_of(run, t);
        for (size_t f = 0; f < width; f++)
            mean[f * LP_PANEL] += column[f * LP_PANEL];
    }
    for (size_t f = 0; f < width; f++)
        mean[f * LP_PANEL] /= (float)(end - start);
}

/* From here on a lane is a text. */
static void pool(const pass *run, size_t first, float *vectors)
{
    const lp_model_config *config = &run->model->config;
    size_t count = panel_size(run->count, first);
    for (size_t i = 0; i < count; i++)
        average(run, first + i, run->narrow + i);
    if (config->has_dense)
        run->model->kernel->linear(&run->model->dense, run->narrow, count, false, run->wide,
                                   LP_PANEL);
    for (size_t i = 0; i < count; i++) {
        float *vector = vectors + (first + i) * config->dimensions;
        float squares = 0;
        for (size_t f = 0; f < config->dimensions; f++) {
            size_t at = f * LP_PANEL + i;
            vector[f] = config->has_dense ? tanhf(run->wide[at]) : run->narrow[at];
            squares += vector[f] * vector[f];
        }
        float length = fmaxf(sqrtf(squares), 1e-12f);
        for (size_t f = 0; f < config->dimensions; f++)
            vector[f] /= length;
    }
}

void lp_transformer_run(const lp_transformer *transformer, const int32_t *ids, const size_t *starts,
                        size_t count, float *vectors)
{
    const lp_model_config *config = &transformer->config;
    pass run = {transformer, starts, count, .tokens = starts[count] - starts[0]};
    size_t padded = (run.tokens + LP_PANEL - 1) / LP_PANEL * LP_PANEL;
    /* An odd number of cache lines spreads a column over all the cache's sets. */
    run.stride = (padded + LP_MAX_LANES) | LP_MAX_LANES;
    size_t matrix = config->width * run.stride;
    size_t wide_rows = MAX(MAX(config->inner_width, config->width), config->dimensions);
    run.state = g_aligned_alloc0(5 * matrix + (config->width + wide_rows) * LP_PANEL, sizeof(float),
                                 LP_MAX_LANES * sizeof(float));
    run.query = run.state + matrix;
    run.key = run.query + matrix;
    run.value = run.key + matrix;
    run.context = run.value + matrix;
    run.narrow = run.context + matrix;
    run.wide = run.narrow + config->width * LP_PANEL;

    look_up(&run, ids);
    for (size_t i = 0; i < config->layers; i++) {
        attend(&run, &transformer->blocks[i]);
        for (size_t t = 0; t < run.tokens; t += LP_PANEL)
            feed_forward(&run, &transformer->blocks[i], t);
    }
    for (size_t text = 0; text < count; text += LP_PANEL)
        pool(&run, text, vectors);
    g_aligned_free(run.state);
}
