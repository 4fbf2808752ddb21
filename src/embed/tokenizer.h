/* A tokenizer.json of the BERT or the XLM-R kind. Immutable once loaded. */
#ifndef LP_EMBED_TOKENIZER_H
#define LP_EMBED_TOKENIZER_H

#include "base/json.h"

typedef struct lp_tokenizer lp_tokenizer;

/* Every id that it gives is below `rows`. */
lp_tokenizer *lp_tokenizer_new(json_object *definition, size_t rows, lp_error *err);
lp_tokenizer *lp_tokenizer_load(const char *folder, size_t rows, lp_error *err);
void lp_tokenizer_free(lp_tokenizer *tokenizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_tokenizer, lp_tokenizer_free)

/* Appends from 2 to `max_tokens` int32_t ids, counting the start and end tokens. Bytes that are not
 * UTF-8 are read as U+FFFD. */
void lp_tokenizer_encode(const lp_tokenizer *tokenizer, const char *text, size_t max_tokens,
                         GArray *ids);

#endif
