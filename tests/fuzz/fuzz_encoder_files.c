/* A whole model folder: its files one after another, with a separator. What loads must run. */
#include "base/file.h"
#include "embed/encoder.h"
#include "fuzz/fuzz.h"

#include <string.h>

static const char separator[] = "\n--next--\n";
static const char *const files[] = {
    "config.json",    "modules.json",      "sentence_bert_config.json", "1_Pooling/config.json",
    "tokenizer.json", "model.safetensors", "2_Dense/config.json",       "2_Dense/model.safetensors",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *folder = g_dir_make_tmp("limpet-fuzz-XXXXXX", NULL);
    const char *at = (const char *)data, *end = at + size;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *next = memmem(at, (size_t)(end - at), separator, strlen(separator));
        g_autofree char *path = g_build_filename(folder, files[i], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        g_file_set_contents_full(path, at, (next ? next : end) - at, G_FILE_SET_CONTENTS_NONE, 0600,
                                 NULL);
        at = next ? next + strlen(separator) : end;
    }
    lp_error err = {0};
    g_autoptr(lp_encoder) encoder =
        lp_encoder_open(folder, &(lp_encoder_options){.threads = 1}, &err);
    const char *texts[] = {"", "A ab abc, É e\u0301 登 [SEP]<s> b b b b b b b b b b b b"};
    g_autofree float *vectors = encoder ? g_new(float, 2 * lp_encoder_dimensions(encoder)) : NULL;
    if (!encoder || !lp_encoder_embed(encoder, texts, 2, vectors, &err))
        g_assert(err.code != LP_OK && *err.message);
    lp_file_remove_tree(folder);
    return 0;
}
