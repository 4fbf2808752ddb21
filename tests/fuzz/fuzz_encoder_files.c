/* A whole model folder. What loads must run. */
#include "base/file.h"
#include "embed/encoder.h"
#include "fuzz/fuzz.h"

static const char *const files[] = {"config.json",
                                    "modules.json",
                                    "sentence_bert_config.json",
                                    "1_Pooling/config.json",
                                    "tokenizer.json",
                                    "model.safetensors",
                                    "2_Dense/config.json",
                                    "2_Dense/model.safetensors",
                                    NULL};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *folder = fuzz_folder(files, data, size);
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
