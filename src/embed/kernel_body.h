/* The functions of kernel.h. The including file defines KERNEL, KERNEL_NAME, TARGET, LANES, and
 * TILE_ROWS, which with TILE_VECTORS gives as many sums as the registers hold. */
#include "base/limits.h"

#include <math.h>
#include <stdint.h>

enum { TILE_VECTORS = 3, TILE_TOKENS = TILE_VECTORS * LANES };

typedef float floats __attribute__((vector_size(LANES * 4), aligned(4), may_alias));
typedef int32_t integers __attribute__((vector_size(LANES * 4)));

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 8")
#define AT(address) (*(floats *)(address))

INLINE floats splat(float value)
{
    return value - (floats){0};
}

INLINE floats larger(floats a, floats b)
{
    integers first = a > b;
    return (floats)(((integers)a & first) | ((integers)b & ~first));
}

/* erf by Abramowitz and Stegun 7.1.28, within 3e-7. */
INLINE floats gelu_of(floats z)
{
    floats size = (floats)((integers)z & INT32_MAX);
    floats x = size * 0.70710678f;
    floats p = x * 0.0000430638f + 0.0002765672f;
    p = p * x + 0.0001520143f;
    p = p * x + 0.0092705272f;
    p = p * x + 0.0422820123f;
    p = p * x + 0.0705230784f;
    p = p * x + 1.0f;
    p *= p;
    p *= p;
    p *= p;
    p *= p;
    return (z + size - size / p) * 0.5f;
}

/* 2^x for x <= 0, as a power of two times a Taylor series. The floor keeps clear of denormals. */
INLINE floats power_of_two(floats x)
{
    x = larger(x, splat(-60));
    integers whole = __builtin_convertvector(x - 0.5f, integers);
    floats r = (x - __builtin_convertvector(whole, floats)) * 0.69314718f;
    floats p = r * (1.0f / 720) + 1.0f / 120;
    p = p * r + 1.0f / 24;
    p = p * r + 1.0f / 6;
    p = p * r + 0.5f;
    p = p * r + 1.0f;
    p = p * r + 1.0f;
    return p * (floats)((whole + 127) << 23);
}

/* Checking each load of the inner loop would make the sanitized tests thirty times slower. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

INLINE UNCHECKED void tile(const lp_linear *layer, size_t row, const float *in, int vectors,
                           float *out, size_t out_stride)
{
    size_t inputs = layer->inputs;
    const float *weights = layer->weights + row * inputs;
    const float *ahead = weights + TILE_ROWS * inputs;
    floats sums[TILE_ROWS][TILE_VECTORS];
    UNROLLED for (size_t r = 0; r < TILE_ROWS; r++) UNROLLED for (int v = 0; v < vectors; v++)
        sums[r][v] = layer->bias[row + r] - (floats){0};

    _Pragma("GCC unroll 2") for (size_t k = 0; k < inputs; k++)
    {
        __builtin_prefetch(ahead + k * TILE_ROWS, 0, 2);
        floats x[TILE_VECTORS];
        UNROLLED for (int v = 0; v < vectors; v++) x[v] = AT(in + k * LP_PANEL + v * LANES);
        UNROLLED for (size_t r = 0; r < TILE_ROWS; r++) UNROLLED for (int v = 0; v < vectors; v++)
            sums[r][v] += weights[r * inputs + k] * x[v];
    }
    UNROLLED for (size_t r = 0; r < TILE_ROWS; r++) UNROLLED for (int v = 0; v < vectors; v++)
        AT(out + r * out_stride + v * LANES) = sums[r][v];
}

static TARGET UNCHECKED __attribute__((noinline)) void multiply_rows(const lp_linear *layer,
                                                                     size_t row, const float *in,
                                                                     size_t tokens, float *out,
                                                                     size_t out_stride)
{
    if (tokens > 2 * (size_t)LANES)
        tile(layer, row, in, 3, out, out_stride);
    else if (tokens > LANES)
        tile(layer, row, in, 2, out, out_stride);
    else
        tile(layer, row, in, 1, out, out_stride);
}

static TARGET void linear(const lp_linear *layer, const float *in, size_t tokens, bool gelu,
                          float *out, size_t out_stride)
{
    for (size_t row = 0; row < layer->outputs; row += TILE_ROWS) {
        float *rows = out + row * out_stride;
        for (size_t t = 0; t < tokens; t += TILE_TOKENS)
            multiply_rows(layer, row, in + t, tokens - t, rows + t, out_stride);
        for (size_t r = 0; gelu && r < TILE_ROWS; r++)
            for (size_t t = 0; t < tokens; t += LANES)
                AT(rows + r * out_stride + t) = gelu_of(AT(rows + r * out_stride + t));
    }
}

static TARGET void add_norm(const lp_layer_norm *norm, float *state, const float *addend,
                            size_t tokens)
{
    size_t width = norm->width;
    for (size_t t = 0; t < tokens; t += LANES) {
        float *column = state + t;
        floats mean = {0}, spread = {0};
        for (size_t f = 0; f < width; f++) {
            AT(column + f * LP_PANEL) += AT(addend + t + f * LP_PANEL);
            mean += AT(column + f * LP_PANEL);
        }
        mean /= (float)width;
        for (size_t f = 0; f < width; f++) {
            floats centred = AT(column + f * LP_PANEL) - mean;
            spread += centred * centred;
        }
        for (int lane = 0; lane < LANES; lane++)
            spread[lane] = 1 / sqrtf(spread[lane] / (float)width + norm->epsilon);
        for (size_t f = 0; f < width; f++)
            AT(column + f * LP_PANEL) =
                (AT(column + f * LP_PANEL) - mean) * spread * norm->scale[f] + norm->bias[f];
    }
}

/* Lanes are queries here, so the softmax runs down the rows of `shares`. */
static TARGET void attend(const lp_head *head, size_t tokens)
{
    size_t stride = head->stride;
    float scale = 1.44269504f / sqrtf((float)head->features);
    floats shares[LP_MAX_MODEL_TOKENS + LP_FEATURE_STEP];
    for (size_t first = 0; first < tokens; first += LANES) {
        for (size_t j = 0; j < tokens; j += LP_FEATURE_STEP) {
            floats sums[LP_FEATURE_STEP] = {0};
            for (size_t f = 0; f < head->features; f++) {
                floats query = AT(head->query + f * stride + first);
                UNROLLED for (size_t i = 0; i < LP_FEATURE_STEP; i++) sums[i] +=
                    head->key[f * stride + j + i] * query;
            }
            UNROLLED for (size_t i = 0; i < LP_FEATURE_STEP; i++) shares[j + i] = sums[i];
        }
        floats highest = shares[0], total = {0};
        for (size_t j = 1; j < tokens; j++)
            highest = larger(highest, shares[j]);
        for (size_t j = 0; j < tokens; j++) {
            shares[j] = power_of_two((shares[j] - highest) * scale);
            total += shares[j];
        }
        floats inverse = 1.0f / total;
        for (size_t f = 0; f < head->features; f += LP_FEATURE_STEP) {
            floats sums[LP_FEATURE_STEP] = {0};
            for (size_t j = 0; j < tokens; j++)
                UNROLLED for (size_t i = 0; i < LP_FEATURE_STEP; i++) sums[i] +=
                    head->value[(f + i) * stride + j] * shares[j];
            UNROLLED for (size_t i = 0; i < LP_FEATURE_STEP; i++)
                AT(head->context + (f + i) * stride + first) = sums[i] * inverse;
        }
    }
}

const lp_kernel KERNEL = {KERNEL_NAME, linear, add_norm, attend};
