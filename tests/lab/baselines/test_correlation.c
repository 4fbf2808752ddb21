/* The coarse-to-fine search must end where an exhaustive one would: on the patch's own place. */
#include "lab/baselines/correlation.h"
#include "lab/baselines/keypoints.h"
#include "support/support.h"

enum { WIDTH = 320, HEIGHT = 240, BOXES = 900, TRIES = 40 };

static lp_picture *scatter_boxes(GRand *random, int count)
{
    lp_picture *picture = g_malloc0(sizeof *picture + 3 * WIDTH * HEIGHT);
    *picture = (lp_picture){WIDTH, HEIGHT};
    for (int i = 0; i < count; i++) {
        int left = g_rand_int_range(random, 0, WIDTH), top = g_rand_int_range(random, 0, HEIGHT);
        int right = left + g_rand_int_range(random, 3, 20),
            bottom = top + g_rand_int_range(random, 3, 20);
        guint32 colour = g_rand_int(random);
        for (int y = top; y < MIN(bottom, HEIGHT); y++)
            for (int x = left; x < MIN(right, WIDTH); x++)
                memcpy(picture->pixels + 3 * (y * WIDTH + x), &colour, 3);
    }
    return picture;
}

static void finds_a_dimmed_patch_where_it_was_cut(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) scales = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(scales, scatter_boxes(random, BOXES));
    for (int i = 0; i < TRIES; i++) {
        int width = g_rand_int_range(random, 24, 120), height = g_rand_int_range(random, 16, 80);
        int x = g_rand_int_range(random, 0, WIDTH - width + 1),
            y = g_rand_int_range(random, 0, HEIGHT - height + 1);
        g_autofree lp_picture *patch = lp_picture_crop(
            scales->pdata[0], (lp_rect){(float)x, (float)y, (float)width, (float)height});
        for (int k = 0; k < 3 * width * height; k++)
            patch->pixels[k] = (uint8_t)(patch->pixels[k] / 2 + 40);
        g_autoptr(GArray) peaks = lp_find_patch(scales, patch);
        assert_true(peaks->len > 0);
        lp_peak best = g_array_index(peaks, lp_peak, 0);
        assert_int_equal(best.x, x);
        assert_int_equal(best.y, y);
        assert_true(best.correlation > 0.999 && best.correlation < 1.0001);
    }
}

static void keypoints_tell_their_own_scene_from_another(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree lp_picture *scene = scatter_boxes(random, BOXES),
                          *other = scatter_boxes(random, BOXES);
    g_autofree lp_picture *patch = lp_picture_crop(scene, (lp_rect){64, 48, 128, 128});
    GArray *(*const detectors[])(const lp_picture *) = {
        lp_fast_keypoints,
#ifdef LP_HAVE_VLFEAT
        lp_sift_keypoints,
#endif
    };
    for (size_t i = 0; i < G_N_ELEMENTS(detectors); i++) {
        g_autoptr(GArray) own = detectors[i](patch), there = detectors[i](scene),
                          elsewhere = detectors[i](other);
        assert_true(lp_keypoints_occur(own, there, 0.6, 0.3));
        assert_false(lp_keypoints_occur(own, elsewhere, 0.6, 0.3));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_dimmed_patch_where_it_was_cut),
        cmocka_unit_test(keypoints_tell_their_own_scene_from_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
