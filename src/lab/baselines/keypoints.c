#include "lab/baselines/keypoints.h"

#include <math.h>
#include <string.h>

#ifdef LP_HAVE_VLFEAT
#include <vl/sift.h>
#endif

enum { SIFT_BYTES = 128, FAST_BYTES = 16, FAST_CONTRAST = 10, FAST_ARC = 9, MARGIN = 7 };
enum { MOST_CHECKED = 32 };

/* The summed contrast of the circle around a corner, or 0 if this is none. */
static float corner_strength(const float *at, int width)
{
    static const int across[] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    /* An arc of nine covers the top or the bottom, and the left or the right. */
    if (MAX(fabsf(at[3] - *at), fabsf(at[-3] - *at)) <= FAST_CONTRAST ||
        MAX(fabsf(at[3 * width] - *at), fabsf(at[-3 * width] - *at)) <= FAST_CONTRAST)
        return 0;
    int lighter = 0, darker = 0, longest = 0;
    float strength = 0;
    for (int i = 0; i < 16 + FAST_ARC - 1; i++) {
        float contrast = at[across[(i + 12) % 16] * width + across[i % 16]] - *at;
        lighter = contrast > FAST_CONTRAST ? lighter + 1 : 0;
        darker = contrast < -FAST_CONTRAST ? darker + 1 : 0;
        longest = MAX(longest, lighter + darker);
        strength += i < 16 ? fabsf(contrast) : 0;
    }
    return longest >= FAST_ARC ? strength : 0;
}

GArray *lp_fast_keypoints(const lp_picture *picture)
{
    int width = picture->width, probes[2 * 8 * FAST_BYTES];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        int row = g_rand_int_range(random, -MARGIN, MARGIN + 1);
        probes[i] = row * width + g_rand_int_range(random, -MARGIN, MARGIN + 1);
    }
    g_autofree float *grey = lp_picture_grey(picture);
    GArray *found = g_array_new(false, false, FAST_BYTES);
    for (int y = MARGIN; y < picture->height - MARGIN; y++) {
        for (int x = MARGIN; x < width - MARGIN; x++) {
            const float *at = grey + y * width + x;
            float strength = corner_strength(at, width);
            if (strength == 0 || strength <= corner_strength(at - 1, width) ||
                strength <= corner_strength(at - width, width) ||
                strength < corner_strength(at + 1, width) ||
                strength < corner_strength(at + width, width))
                continue;
            uint8_t bits[FAST_BYTES] = {0};
            for (int i = 0; i < 8 * FAST_BYTES; i++)
                bits[i / 8] |= (uint8_t)((at[probes[2 * i]] < at[probes[2 * i + 1]]) << i % 8);
            g_array_append_vals(found, bits, 1);
        }
    }
    return found;
}

GArray *lp_sift_keypoints(const lp_picture *picture G_GNUC_UNUSED)
{
    GArray *found = g_array_new(false, false, SIFT_BYTES);
#ifdef LP_HAVE_VLFEAT
    enum { STRIP = 1024, LEAST_SIDE = 8 }; /* the scale space takes 90 bytes a pixel */
    for (int top = 0; top < picture->height; top += STRIP) {
        g_autofree lp_picture *strip =
            lp_picture_crop(picture, (lp_rect){0, (float)top, (float)picture->width, STRIP});
        if (MIN(strip->width, strip->height) < LEAST_SIDE)
            break;
        g_autofree float *grey = lp_picture_grey(strip);
        VlSiftFilt *sift = vl_sift_new(strip->width, strip->height, -1, 3, 0);
        vl_sift_set_peak_thresh(sift, 255 * 0.04 / 3); /* OpenCV's default */
        for (int status = vl_sift_process_first_octave(sift, grey); status == VL_ERR_OK;
             status = vl_sift_process_next_octave(sift)) {
            vl_sift_detect(sift);
            for (int i = 0; i < vl_sift_get_nkeypoints(sift); i++) {
                const VlSiftKeypoint *point = vl_sift_get_keypoints(sift) + i;
                float values[SIFT_BYTES] = {0};
                uint8_t bytes[SIFT_BYTES];
                vl_sift_calc_keypoint_descriptor(sift, values, point, 0); /* pages do not turn */
                for (int k = 0; k < SIFT_BYTES; k++)
                    bytes[k] = (uint8_t)MIN(512 * values[k], 255);
                g_array_append_vals(found, bytes, 1);
            }
        }
        vl_sift_delete(sift);
    }
#endif
    return found;
}

static double distance(const uint8_t *a, const uint8_t *b, guint size)
{
    int sum = 0;
    if (size == FAST_BYTES) {
        uint64_t words[4];
        memcpy(words, a, FAST_BYTES);
        memcpy(words + 2, b, FAST_BYTES);
        return __builtin_popcountll(words[0] ^ words[2]) +
               __builtin_popcountll(words[1] ^ words[3]);
    }
    for (int i = 0; i < SIFT_BYTES; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(sum);
}

bool lp_keypoints_occur(const GArray *patch, const GArray *scene, double ratio, double share)
{
    guint size = g_array_get_element_size((GArray *)patch);
    guint checked = MIN(patch->len, MOST_CHECKED), passed = 0;
    for (guint i = 0; scene->len > 1 && i < checked && passed <= share * checked; i++) {
        const uint8_t *point = (uint8_t *)patch->data + (size_t)i * patch->len / checked * size;
        double nearest = INFINITY, second = INFINITY;
        for (size_t k = 0; k < scene->len; k++) {
            double far = distance(point, (uint8_t *)scene->data + k * size, size);
            second = MIN(second, MAX(far, nearest));
            nearest = MIN(nearest, far);
        }
        passed += nearest <= ratio * second;
    }
    return passed > share * checked;
}
