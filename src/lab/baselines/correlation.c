#include "lab/baselines/correlation.h"

#include <math.h>

/* A patch is halved while it keeps this many pixels. Peaks are followed within a budget. */
enum { LEAST_AREA = 64, LEAST_SIDE = 4, LEAST_PEAKS = 12, MOST_PEAKS = 2000, BUDGET = 1500000 };

typedef struct {
    double sums[3], spread; /* the squared deviations from each colour's mean */
} moments;

static moments moments_at(const lp_picture *in, int left, int top, int width, int height)
{
    moments found = {0};
    for (int y = 0; y < height; y++) {
        const uint8_t *row = lp_picture_at(in, left, top + y);
        uint64_t red = 0, green = 0, blue = 0, squares = 0;
        for (int x = 0; x < 3 * width; x += 3) {
            red += row[x];
            green += row[x + 1];
            blue += row[x + 2];
            squares +=
                (uint32_t)(row[x] * row[x] + row[x + 1] * row[x + 1] + row[x + 2] * row[x + 2]);
        }
        found.sums[0] += (double)red;
        found.sums[1] += (double)green;
        found.sums[2] += (double)blue;
        found.spread += (double)squares;
    }
    for (int c = 0; c < 3; c++)
        found.spread -= found.sums[c] * found.sums[c] / (width * height);
    return found;
}

static double correlate(const lp_picture *scene, const lp_picture *patch, const moments *own,
                        int left, int top)
{
    enum { RUN = 65536 }; /* whose products fit 32 bits */
    moments seen = moments_at(scene, left, top, patch->width, patch->height);
    double product = 0;
    for (int y = 0; y < patch->height; y++) {
        const uint8_t *a = lp_picture_at(scene, left, top + y), *b = lp_picture_at(patch, 0, y);
        for (int start = 0; start < 3 * patch->width; start += RUN) {
            uint32_t sum = 0;
            for (int i = start, end = MIN(start + RUN, 3 * patch->width); i < end; i++)
                sum += (uint32_t)(a[i] * b[i]);
            product += sum;
        }
    }
    for (int c = 0; c < 3; c++)
        product -= seen.sums[c] * own->sums[c] / (patch->width * patch->height);
    return seen.spread > 0.5 && own->spread > 0.5 ? product / sqrt(seen.spread * own->spread) : 0;
}

static void add_products(float *restrict sums, const float *restrict row, const float *weights,
                         int width, int count)
{
    int k = 0;
    for (; k + 4 <= width; k += 4)
        for (int x = 0; x < count; x++)
            sums[x] += weights[k] * row[x + k] + weights[k + 1] * row[x + k + 1] +
                       weights[k + 2] * row[x + k + 2] + weights[k + 3] * row[x + k + 3];
    for (; k < width; k++)
        for (int x = 0; x < count; x++)
            sums[x] += weights[k] * row[x + k];
}

/* In grey, and in proportion to the correlation, at each of `columns` by `rows` places. */
static float *correlate_everywhere(const lp_picture *scene, const lp_picture *patch, int columns,
                                   int rows)
{
    g_autofree float *grey = lp_picture_grey(scene), *weights = lp_picture_grey(patch);
    int area = patch->width * patch->height;
    double mean = 0;
    for (int i = 0; i < area; i++)
        mean += (double)weights[i] / area;
    for (int i = 0; i < area; i++)
        weights[i] -= (float)mean;
    float *map = g_new0(float, (size_t)(columns * rows));
    /* Of each column, over the rows under the patch. */
    g_autofree double *sums = g_new0(double, (size_t)scene->width);
    g_autofree double *squares = g_new0(double, (size_t)scene->width);
    for (int bottom = 0; bottom < scene->height; bottom++) {
        int top = bottom + 1 - patch->height;
        for (int x = 0; x < scene->width; x++) {
            double added = grey[bottom * scene->width + x];
            double dropped = top > 0 ? grey[(top - 1) * scene->width + x] : 0;
            sums[x] += added - dropped;
            squares[x] += added * added - dropped * dropped;
        }
        if (top < 0)
            continue;
        /* Most of a page is blank, so only the span that is not gets its products. */
        float *line = map + top * columns;
        g_autofree float *scales = g_new0(float, (size_t)columns);
        int first = columns, last = 0;
        double sum = 0, square = 0;
        for (int right = 0; right < scene->width; right++) {
            int left = right + 1 - patch->width;
            sum += sums[right] - (left > 0 ? sums[left - 1] : 0);
            square += squares[right] - (left > 0 ? squares[left - 1] : 0);
            if (left >= 0 && square * area - sum * sum > 0.25 * area * area) {
                scales[left] = 1 / sqrtf((float)(square - sum * sum / area));
                first = MIN(first, left);
                last = left;
            }
        }
        for (int y = 0; first <= last && y < patch->height; y++)
            add_products(line + first, grey + (top + y) * scene->width + first,
                         weights + y * patch->width, patch->width, last - first + 1);
        for (int x = first; x <= last; x++)
            line[x] *= scales[x];
    }
    return map;
}

static int compare_peaks(const void *left, const void *right)
{
    const lp_peak *a = left, *b = right;
    if (a->correlation != b->correlation)
        return a->correlation < b->correlation ? 1 : -1;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void keep_best(GArray *peaks, int count)
{
    g_array_sort(peaks, compare_peaks);
    g_array_set_size(peaks, MIN(peaks->len, (guint)count));
}

static GArray *coarse_peaks(const lp_picture *scene, const lp_picture *patch)
{
    int columns = scene->width - patch->width + 1, rows = scene->height - patch->height + 1;
    g_autofree float *map = correlate_everywhere(scene, patch, columns, rows);
    GArray *peaks = g_array_new(false, false, sizeof(lp_peak));
    double least = 0;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            const float *at = map + y * columns + x;
            if (*at > least && (x == 0 || *at > at[-1]) && (x + 1 == columns || *at >= at[1]) &&
                (y == 0 || *at > at[-columns]) && (y + 1 == rows || *at >= at[columns]))
                g_array_append_vals(peaks, &(lp_peak){x, y, *at}, 1);
        }
        if (peaks->len > 4 * MOST_PEAKS) {
            keep_best(peaks, MOST_PEAKS);
            least = g_array_index(peaks, lp_peak, MOST_PEAKS - 1).correlation;
        }
    }
    return peaks;
}

static void refine(const lp_picture *scene, const lp_picture *patch, GArray *peaks, int growth)
{
    keep_best(peaks, CLAMP(BUDGET / (patch->width * patch->height), LEAST_PEAKS, MOST_PEAKS));
    moments own = moments_at(patch, 0, 0, patch->width, patch->height);
    for (guint i = 0; i < peaks->len; i++) {
        lp_peak *peak = &g_array_index(peaks, lp_peak, i), best = {.correlation = -INFINITY};
        for (int step = 0; step < 9; step++) {
            int x = CLAMP(growth * peak->x + step % 3 - 1, 0, scene->width - patch->width);
            int y = CLAMP(growth * peak->y + step / 3 - 1, 0, scene->height - patch->height);
            double correlation = correlate(scene, patch, &own, x, y);
            if (correlation > best.correlation)
                best = (lp_peak){x, y, correlation};
        }
        *peak = best;
    }
}

static GArray *find_from(GPtrArray *scales, guint level, const lp_picture *patch)
{
    const lp_picture *scene = scales->pdata[level];
    if (patch->width * patch->height < 4 * LEAST_AREA ||
        MIN(patch->width, patch->height) < 2 * LEAST_SIDE) {
        GArray *peaks = coarse_peaks(scene, patch);
        if (level == 0)
            refine(scene, patch, peaks, 1);
        return peaks;
    }
    if (scales->len == level + 1)
        g_ptr_array_add(scales, lp_picture_halve(scene));
    g_autofree lp_picture *half = lp_picture_halve(patch);
    GArray *peaks = find_from(scales, level + 1, half);
    refine(scene, patch, peaks, 2);
    return peaks;
}

GArray *lp_find_patch(GPtrArray *scales, const lp_picture *patch)
{
    const lp_picture *scene = scales->pdata[0];
    if (patch->width > scene->width || patch->height > scene->height)
        return g_array_new(false, false, sizeof(lp_peak));
    GArray *peaks = find_from(scales, 0, patch);
    g_array_sort(peaks, compare_peaks);
    return peaks;
}
