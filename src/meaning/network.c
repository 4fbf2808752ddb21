#include "meaning/network.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { WIDTH = LP_PIECE_WIDTH, HIDDEN = LP_HIDDEN_WIDTH, COMPARISON = LP_COMPARISON_WIDTH };

/* These are part of the format: the network was trained with them. */
#define SHARPNESS 10.0F      /* turns a cosine into a logit of alignment */
#define UNALIGNED_LOGIT 3.0F /* of aligning with nothing */
#define SUM_SCALE 0.25F
#define WHOLE_LENGTH 8.0F /* of the vector for a whole text */
#define LEAST_LENGTH 1e-6F

typedef float lanes __attribute__((vector_size(16), aligned(4), may_alias));
enum { LANES = sizeof(lanes) / sizeof(float) };

typedef struct {
    size_t count;
    float pieces[LP_MAX_PIECES][WIDTH], lengths[LP_MAX_PIECES];
    float whole[WIDTH];
} encoded_text;

static void add_scaled(float *restrict sum, const float *restrict row, float scale, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        *(lanes *)(sum + i) += scale * *(const lanes *)(row + i);
}

static float dot(const float *a, const float *b)
{
    lanes sum = {0};
    for (size_t i = 0; i < WIDTH; i += LANES)
        sum += *(const lanes *)(a + i) * *(const lanes *)(b + i);
    return sum[0] + sum[1] + sum[2] + sum[3];
}

static float length_of(const float *vector)
{
    return fmaxf(sqrtf(dot(vector, vector)), LEAST_LENGTH);
}

static void multiply(const void *matrix, size_t inputs, size_t outputs, const float *in, float *out)
{
    const float *rows = matrix;
    memcpy(out, rows + inputs * outputs, outputs * sizeof *out);
    for (size_t i = 0; i < inputs; i++)
        if (in[i] != 0)
            add_scaled(out, rows + i * outputs, in[i], outputs);
}

#define APPLY(matrix, in, out)                                                                     \
    multiply(&(matrix), G_N_ELEMENTS(matrix) - 1, G_N_ELEMENTS((matrix)[0]), in, out)

static void rectify(float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = MAX(values[i], 0);
}

/* Each piece's vector, adjusted for its two neighbours. */
static void encode(const lp_caption_model *model, const lp_pieces *pieces, encoded_text *text)
{
    float window[3 * WIDTH] = {0}, hidden[HIDDEN], sum[WIDTH] = {0};
    text->count = pieces->count;
    for (size_t next = 0; next <= pieces->count; next++) {
        uint32_t id = next < pieces->count ? pieces->ids[next] : LP_PIECE_PADDING;
        memmove(window, window + WIDTH, 2 * WIDTH * sizeof *window);
        for (size_t i = 0; i < WIDTH; i++)
            window[2 * WIDTH + i] = model->header->vector_scale * model->vectors[id * WIDTH + i];
        if (next == 0)
            continue;
        float *piece = text->pieces[next - 1];
        APPLY(model->layers->context, window, hidden);
        rectify(hidden, HIDDEN);
        APPLY(model->layers->adjust, hidden, piece);
        add_scaled(piece, window + WIDTH, 1, WIDTH);
        add_scaled(sum, piece, 1, WIDTH);
        text->lengths[next - 1] = length_of(piece);
    }
    memset(text->whole, 0, sizeof text->whole);
    add_scaled(text->whole, sum, WHOLE_LENGTH / length_of(sum), WIDTH);
}

/* The other text's pieces, averaged by their likeness to this one. */
static void align(const float *piece, float length, const encoded_text *other, float *aligned)
{
    float sum[WIDTH] = {0}, total = expf(UNALIGNED_LOGIT);
    for (size_t i = 0; i < other->count; i++) {
        float weight =
            expf(SHARPNESS * dot(piece, other->pieces[i]) / (length * other->lengths[i]));
        add_scaled(sum, other->pieces[i], weight, WIDTH);
        total += weight;
    }
    for (size_t i = 0; i < WIDTH; i++)
        aligned[i] = sum[i] / total;
}

/* Writes the products, and then the distances. */
static void contrast(const float *a, const float *b, float *out)
{
    for (size_t i = 0; i < WIDTH; i++) {
        out[i] = a[i] * b[i];
        out[WIDTH + i] = fabsf(a[i] - b[i]);
    }
}

/* What `text` says that `other` does, or does not. */
static void summarise(const lp_caption_layers *layers, const encoded_text *text,
                      const encoded_text *other, float *summary)
{
    float pooled[2 * COMPARISON] = {0}, features[4 * WIDTH], compared[COMPARISON];
    for (size_t p = 0; p < text->count; p++) {
        memcpy(features, text->pieces[p], sizeof text->pieces[p]);
        align(text->pieces[p], text->lengths[p], other, features + WIDTH);
        contrast(features, features + WIDTH, features + 2 * WIDTH);
        APPLY(layers->compare, features, compared);
        rectify(compared, COMPARISON);
        for (size_t i = 0; i < COMPARISON; i++)
            pooled[i] = MAX(pooled[i], compared[i]);
        add_scaled(pooled + COMPARISON, compared, SUM_SCALE, COMPARISON);
    }
    APPLY(layers->summarise, pooled, summary);
    rectify(summary, HIDDEN);
}

float lp_caption_log_odds(const lp_caption_model *model, const lp_pieces *a, const lp_pieces *b)
{
    encoded_text first, second;
    encode(model, a, &first);
    encode(model, b, &second);

    float forth[HIDDEN], back[HIDDEN], features[2 * HIDDEN + 2 * WIDTH];
    summarise(model->layers, &first, &second, forth);
    summarise(model->layers, &second, &first, back);
    for (size_t i = 0; i < HIDDEN; i++) {
        features[i] = forth[i] + back[i];
        features[HIDDEN + i] = MAX(forth[i], back[i]);
    }
    contrast(first.whole, second.whole, features + 2 * HIDDEN);

    float hidden[HIDDEN], verdict[G_N_ELEMENTS(model->layers->verdict[0])];
    APPLY(model->layers->join, features, hidden);
    rectify(hidden, HIDDEN);
    APPLY(model->layers->verdict, hidden, verdict);
    return verdict[a->ids[0] == LP_PIECE_IDENTIFIER];
}
