#include "embed/catalog.h"

#include "base/text.h"
#include "embed/encoder.h"

#include <sys/stat.h>

static const lp_model_file english_files[] = {
    {"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
    {"modules.json", 349, "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf"},
    {"sentence_bert_config.json", 53,
     "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
    {"1_Pooling/config.json", 190,
     "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"},
    {"tokenizer.json", 466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
    {"model.safetensors", 90868376,
     "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
    {0},
};

static const lp_model_file multilingual_files[] = {
    {"config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
    {"modules.json", 229, "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460"},
    {"sentence_bert_config.json", 53,
     "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"},
    {"1_Pooling/config.json", 190,
     "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"},
    {"tokenizer.json", 9081518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
    {"model.safetensors", 470641600,
     "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
    {0},
};

static const lp_model_file distiluse_files[] = {
    {"config.json", 610, "1d17c6ca084881da80813dfe2670ea25d0ef9f56cc8c780dec64c8c8c281fabf"},
    {"modules.json", 341, "f83ea5d68ac85ec15f650b350f0dc37b03d63abd60442f518e14c06f479beee6"},
    {"sentence_bert_config.json", 53,
     "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"},
    {"1_Pooling/config.json", 190,
     "a37f83ada23e7887be6b88f4998927dbeac0038af301553c7cd5461413bf1a56"},
    {"tokenizer.json", 1961847, "5b4e1a8171c81dfd666ae40265b9530c6e0b3d53923fe8ac493dcc84229adf81"},
    {"model.safetensors", 538947416,
     "e8c2aed21297045330bd7c36ad1fee2ca8a7c527ac94cf19d20c3dd2bee564d7"},
    {"2_Dense/config.json", 114,
     "3f8cb931199629aac321339504a3258b5de76b568bf718d724cd921bcd22bd14"},
    {"2_Dense/model.safetensors", 1575104,
     "0a21b1ce908e772ebf09f93c20ca09524c32706e9918d9c0169a3f0663b191ed"},
    {0},
};

const lp_model lp_models[] = {
    {LP_MODEL_ENGLISH, "English text", "sentence-transformers",
     "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", true, english_files},
    {LP_MODEL_MULTILINGUAL, "other languages", "sentence-transformers",
     "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", true, multilingual_files},
    {LP_MODEL_DISTILUSE, "SemLink as published", "sentence-transformers",
     "bfe45d0732ca50787611c0fe107ba278c7f3f889", false, distiluse_files},
    {0},
};

const lp_model *lp_model_named(const char *name)
{
    for (const lp_model *model = lp_models; model->name; model++)
        if (lp_text_equal(model->name, name))
            return model;
    return NULL;
}

char *lp_model_folder(const lp_model *model)
{
    return g_build_filename(g_get_user_cache_dir(), "limpet", "models", model->name, NULL);
}

bool lp_model_is_fetched(const lp_model *model)
{
    g_autofree char *folder = lp_model_folder(model);
    for (const lp_model_file *file = model->files; file->path; file++) {
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        struct stat status;
        if (stat(path, &status) != 0 || (size_t)status.st_size != file->bytes)
            return false;
    }
    return true;
}

char *lp_model_find(const char *name, lp_error *err)
{
    const lp_model *model = lp_model_named(name);
    if (model && lp_model_is_fetched(model))
        return lp_model_folder(model);
    if (!model && g_file_test(name, G_FILE_TEST_IS_DIR))
        return g_strdup(name);
    if (model)
        lp_fail(err, LP_E_INPUT, "the encoder %s is not on disk; run 'limpet models fetch %s'",
                name, name);
    else
        lp_fail(err, LP_E_INPUT, "the encoder '%s' is neither a folder nor in 'limpet models list'",
                name);
    return NULL;
}
