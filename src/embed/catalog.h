/* The models that limpet knows by name: their files, and where they are kept. */
#ifndef LP_EMBED_CATALOG_H
#define LP_EMBED_CATALOG_H

#include "base/error.h"

typedef struct {
    const char *path;
    size_t bytes;
    const char *sha256;
} lp_model_file;

typedef struct {
    const char *name, *purpose;
    const char *owner, *revision; /* on the Hugging Face Hub */
    bool is_default;
    const lp_model_file *files; /* up to one with no path */
} lp_model;

/* Up to one with no name. */
extern const lp_model lp_models[];

/* NULL for any other name. */
const lp_model *lp_model_named(const char *name);

/* Where the model is kept, whether or not it is there. */
char *lp_model_folder(const lp_model *model);

/* Whether every file is there with the right size. */
bool lp_model_is_fetched(const lp_model *model);

#endif
