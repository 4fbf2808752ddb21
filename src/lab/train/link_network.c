#include "lab/train/link_network.h"

#include "embed/kernel.h"

#include <math.h>
#include <string.h>

#define FIRST_DECAY 0.9F
#define SECOND_DECAY 0.999F

struct lp_trainer {
    lp_network *network;
    float dropout;
    GRand *random;
    size_t rows;
    unsigned steps;
    float *activations[LP_NETWORK_LAYERS + 1];
    float *means[LP_NETWORK_LAYERS], *squares[LP_NETWORK_LAYERS];
};

typedef struct {
    const float *values;
    size_t rows, columns, row_step, column_step;
} matrix;

static matrix matrix_of(const float *values, size_t rows, size_t columns)
{
    return (matrix){values, rows, columns, columns, 1};
}

static matrix transposed(matrix m)
{
    return (matrix){m.values, m.columns, m.rows, m.column_step, m.row_step};
}

static void copy_columns(matrix from, size_t first, size_t count, float *to, size_t row_step)
{
    for (size_t row = 0; row < from.rows; row++)
        for (size_t column = 0; column < count; column++)
            to[row * row_step + column] =
                from.values[row * from.row_step + (first + column) * from.column_step];
}

/* By the encoder's kernel, which wants sizes in whole steps and its right side in panels. */
static void multiply(matrix left, matrix right, float *product)
{
    size_t rows = (left.rows + LP_FEATURE_STEP - 1) / LP_FEATURE_STEP * LP_FEATURE_STEP;
    size_t inner = (left.columns + LP_FEATURE_STEP - 1) / LP_FEATURE_STEP * LP_FEATURE_STEP;
    g_autofree float *weights = g_new0(float, rows *inner);
    g_autofree float *no_bias = g_new0(float, rows);
    g_autofree float *panel = g_new0(float, inner *LP_PANEL + LP_MAX_LANES);
    g_autofree float *result = g_new0(float, rows *LP_PANEL + LP_MAX_LANES);
    copy_columns(left, 0, left.columns, weights, inner);
    const lp_kernel *kernel = lp_kernel_available(0);
    for (size_t first = 0; first < right.columns; first += LP_PANEL) {
        size_t count = MIN(right.columns - first, LP_PANEL);
        copy_columns(right, first, count, panel, LP_PANEL);
        kernel->linear(&(lp_linear){weights, no_bias, inner, rows}, panel, count, false, result,
                       LP_PANEL);
        copy_columns(matrix_of(result, left.rows, LP_PANEL), 0, count, product + first,
                     right.columns);
    }
}

lp_trainer *lp_trainer_new(lp_network *network, const size_t *widths, float dropout, GRand *random)
{
    lp_trainer *trainer = g_new(lp_trainer, 1);
    *trainer = (lp_trainer){.network = network, .dropout = dropout, .random = random};
    lp_network_clear(network);
    for (size_t n = 0; widths[n + 1]; n++) {
        size_t size = (widths[n] + 1) * widths[n + 1];
        float *values = g_new0(float, size);
        double bound = sqrt(6.0 / (double)(widths[n] + widths[n + 1]));
        for (size_t i = 0; i < widths[n] * widths[n + 1]; i++)
            values[i] = (float)g_rand_double_range(random, -bound, bound);
        network->layers[network->depth++] = (lp_dense){widths[n], widths[n + 1], values};
        trainer->means[n] = g_new0(float, size);
        trainer->squares[n] = g_new0(float, size);
    }
    return trainer;
}

void lp_trainer_free(lp_trainer *trainer)
{
    if (!trainer)
        return;
    for (size_t n = 0; n < LP_NETWORK_LAYERS; n++) {
        g_free(trainer->means[n]);
        g_free(trainer->squares[n]);
        g_free(trainer->activations[n + 1]);
    }
    g_free(trainer->activations[0]);
    g_free(trainer);
}

static void rectify(lp_trainer *trainer, float *values, size_t count)
{
    uint32_t noise = g_rand_int(trainer->random), limit = (uint32_t)(trainer->dropout * 65536);
    for (size_t i = 0; i < count; i++) {
        noise = noise * 1664525U + 1013904223U;
        values[i] = values[i] > 0 && noise >> 16 >= limit ? values[i] / (1 - trainer->dropout) : 0;
    }
}

float *lp_trainer_forward(lp_trainer *trainer, const float *inputs, size_t rows)
{
    const lp_network *network = trainer->network;
    float **activations = trainer->activations;
    trainer->rows = rows;
    g_free(activations[0]);
    activations[0] = g_memdup2(inputs, rows * network->layers[0].inputs * sizeof *inputs);
    for (size_t n = 0; n < network->depth; n++) {
        const lp_dense *layer = &network->layers[n];
        float *out = activations[n + 1] = g_renew(float, activations[n + 1], rows * layer->outputs);
        multiply(matrix_of(activations[n], rows, layer->inputs),
                 matrix_of(layer->values, layer->inputs, layer->outputs), out);
        const float *bias = layer->values + layer->inputs * layer->outputs;
        for (size_t row = 0; row < rows; row++)
            for (size_t o = 0; o < layer->outputs; o++)
                out[row * layer->outputs + o] += bias[o];
        if (n + 1 < network->depth)
            rectify(trainer, out, rows * layer->outputs);
    }
    return activations[network->depth];
}

static void step(lp_trainer *trainer, size_t n, const float *gradient, float rate)
{
    lp_dense *layer = &trainer->network->layers[n];
    float *means = trainer->means[n], *squares = trainer->squares[n];
    float corrected = rate * sqrtf(1 - powf(SECOND_DECAY, (float)trainer->steps)) /
                      (1 - powf(FIRST_DECAY, (float)trainer->steps));
    /* A dead unit's moments would decay into denormal numbers, which are very slow. */
    const float least = 1e-20F;
    for (size_t i = 0; i < (layer->inputs + 1) * layer->outputs; i++) {
        means[i] = FIRST_DECAY * means[i] + (1 - FIRST_DECAY) * gradient[i] + least;
        squares[i] =
            SECOND_DECAY * squares[i] + (1 - SECOND_DECAY) * gradient[i] * gradient[i] + least;
        layer->values[i] -= corrected * means[i] / (sqrtf(squares[i]) + 1e-8F);
    }
}

void lp_trainer_learn(lp_trainer *trainer, float rate, float *input_gradient)
{
    size_t rows = trainer->rows;
    trainer->steps++;
    for (size_t n = trainer->network->depth; n-- > 0;) {
        const lp_dense *layer = &trainer->network->layers[n];
        float *inputs = trainer->activations[n];
        matrix above = matrix_of(trainer->activations[n + 1], rows, layer->outputs);
        g_autofree float *gradient = g_new0(float, (layer->inputs + 1) * layer->outputs);
        multiply(transposed(matrix_of(inputs, rows, layer->inputs)), above, gradient);
        float *bias = gradient + layer->inputs * layer->outputs;
        for (size_t row = 0; row < rows; row++)
            for (size_t o = 0; o < layer->outputs; o++)
                bias[o] += above.values[row * layer->outputs + o];

        g_autofree float *below = n > 0 ? g_new(float, rows * layer->inputs) : NULL;
        if (below || input_gradient)
            multiply(above, transposed(matrix_of(layer->values, layer->inputs, layer->outputs)),
                     below ? below : input_gradient);
        for (size_t i = 0; below && i < rows * layer->inputs; i++)
            inputs[i] = inputs[i] > 0 ? below[i] / (1 - trainer->dropout) : 0;
        step(trainer, n, gradient, rate);
    }
}

/* Even units rise with those inputs and odd ones fall, so the output can bend both ways. */
void lp_network_keep_rising(lp_network *network, size_t inputs)
{
    for (size_t n = 0; n < network->depth; n++) {
        lp_dense *layer = &network->layers[n];
        for (size_t i = 0; i < (n == 0 ? inputs : layer->inputs); i++) {
            float *weights = layer->values + i * layer->outputs;
            size_t input_falls = n > 0 && i % 2;
            for (size_t o = 0; o < layer->outputs; o++)
                weights[o] = o % 2 == input_falls ? MAX(weights[o], 0) : MIN(weights[o], 0);
        }
    }
}

float lp_cross_entropy_gradient(float logit, bool is_good)
{
    return 1 / (1 + expf(-CLAMP(logit, -20, 20))) - (float)is_good;
}

unsigned *lp_shuffled(unsigned count, GRand *random)
{
    unsigned *order = g_new0(unsigned, count + 1);
    for (unsigned i = 0; i < count; i++) {
        unsigned place = (unsigned)g_rand_int_range(random, 0, (int)i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    return order;
}
