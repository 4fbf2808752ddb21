#include "embed/tokenizer.h"

#include "base/limits.h"
#include "base/text.h"
#include "embed/config.h"
#include "embed/unigram.h"
#include "embed/wordpiece.h"

/* Such as "[SEP]", which is one token even in the middle of a text. */
typedef struct {
    const char *text;
    size_t length;
    int32_t id;
} special_token;

struct lp_tokenizer {
    lp_vocabulary vocabulary;
    bool is_unigram;
    lp_wordpiece wordpiece;
    lp_unigram unigram;
    GArray *specials;
    int32_t start, end;
};

static bool has_type(json_object *part, const char *type)
{
    return lp_text_equal(lp_json_string(part, "type"), type);
}

static bool read_rules(lp_tokenizer *tokenizer, json_object *definition, lp_error *err)
{
    json_object *model = lp_json_member(definition, "model");
    json_object *normaliser = lp_json_member(definition, "normalizer");
    json_object *splitter = lp_json_member(definition, "pre_tokenizer");
    if (has_type(model, "WordPiece") && has_type(normaliser, "BertNormalizer") &&
        has_type(splitter, "BertPreTokenizer") &&
        json_object_get_boolean(lp_json_member(normaliser, "clean_text")) &&
        lp_text_equal(lp_json_string(model, "continuing_subword_prefix"), "##")) {
        json_object *strip_accents = lp_json_member(normaliser, "strip_accents");
        bool lowercase = json_object_get_boolean(lp_json_member(normaliser, "lowercase"));
        tokenizer->wordpiece = (lp_wordpiece){
            lowercase, strip_accents ? json_object_get_boolean(strip_accents) : lowercase,
            json_object_get_boolean(lp_json_member(normaliser, "handle_chinese_chars"))};
        return true;
    }
    json_object *splitters = lp_json_member(splitter, "pretokenizers");
    const char *table = lp_json_string(normaliser, "precompiled_charsmap");
    if (has_type(model, "Unigram") && table && lp_json_length(splitters) == 2 &&
        has_type(lp_json_item(splitters, 0), "WhitespaceSplit") &&
        lp_text_equal(lp_json_string(lp_json_item(splitters, 1), "replacement"), LP_WORD_START)) {
        tokenizer->is_unigram = true;
        return lp_unigram_read(&tokenizer->unigram, table, err);
    }
    return lp_fail(err, LP_E_UNSUPPORTED, "limpet needs BERT's WordPiece or XLM-R's Unigram");
}

static bool read_specials(lp_tokenizer *tokenizer, json_object *tokens, size_t rows, lp_error *err)
{
    for (size_t i = 0; i < lp_json_length(tokens); i++) {
        json_object *token = lp_json_item(tokens, i);
        const char *text = lp_json_string(token, "content");
        size_t id = json_object_get_uint64(lp_json_member(token, "id"));
        if (!text || !*text || !g_utf8_validate(text, -1, NULL) || id >= rows)
            return lp_fail(err, LP_E_INPUT, "added token %zu has no text, or no row in the model",
                           i);
        special_token special = {g_string_chunk_insert(tokenizer->vocabulary.texts, text),
                                 strlen(text), (int32_t)id};
        g_array_append_val(tokenizer->specials, special);
    }
    const lp_piece *start =
        g_hash_table_lookup(tokenizer->vocabulary.by_text, tokenizer->is_unigram ? "<s>" : "[CLS]");
    const lp_piece *end = g_hash_table_lookup(tokenizer->vocabulary.by_text,
                                              tokenizer->is_unigram ? "</s>" : "[SEP]");
    if (!start || !end)
        return lp_fail(err, LP_E_INPUT, "the vocabulary has no start or end token");
    tokenizer->start = start->id;
    tokenizer->end = end->id;
    return true;
}

lp_tokenizer *lp_tokenizer_new(json_object *definition, size_t rows, lp_error *err)
{
    g_autoptr(lp_tokenizer) tokenizer = g_new0(lp_tokenizer, 1);
    tokenizer->specials = g_array_new(false, false, sizeof(special_token));
    if (!read_rules(tokenizer, definition, err) ||
        !lp_vocabulary_read(&tokenizer->vocabulary, lp_json_member(definition, "model"), rows,
                            err) ||
        !read_specials(tokenizer, lp_json_member(definition, "added_tokens"), rows, err))
        return NULL;
    return g_steal_pointer(&tokenizer);
}

lp_tokenizer *lp_tokenizer_load(const char *folder, size_t rows, lp_error *err)
{
    g_autoptr(json_object) definition = lp_model_read_json(folder, "tokenizer.json", err);
    if (!definition)
        return NULL;
    lp_tokenizer *tokenizer = lp_tokenizer_new(definition, rows, err);
    if (!tokenizer)
        lp_error_prefix(err, "%s/tokenizer.json", folder);
    return tokenizer;
}

void lp_tokenizer_free(lp_tokenizer *tokenizer)
{
    if (!tokenizer)
        return;
    lp_vocabulary_clear(&tokenizer->vocabulary);
    g_free(tokenizer->unigram.data);
    g_array_unref(tokenizer->specials);
    g_free(tokenizer);
}

/* Sets `*at` to the first special token in the text, or to the text's end. */
static const special_token *next_special(const lp_tokenizer *tokenizer, char **at)
{
    for (; **at; ++*at) {
        for (guint i = 0; i < tokenizer->specials->len; i++) {
            const special_token *special = &g_array_index(tokenizer->specials, special_token, i);
            if (**at == *special->text && strncmp(*at, special->text, special->length) == 0)
                return special;
        }
    }
    return NULL;
}

void lp_tokenizer_encode(const lp_tokenizer *tokenizer, const char *text, size_t max_tokens,
                         GArray *ids)
{
    size_t limit = ids->len + max_tokens - 1;
    g_array_append_val(ids, tokenizer->start);
    g_autofree char *valid =
        g_utf8_make_valid(text, (gssize)strnlen(text, LP_MAX_EMBED_TEXT_BYTES));
    for (char *at = valid; *at && ids->len < limit;) {
        const char *plain = at;
        const special_token *special = next_special(tokenizer, &at);
        *at = '\0';
        if (tokenizer->is_unigram)
            lp_unigram_encode(&tokenizer->unigram, &tokenizer->vocabulary, plain, ids, limit);
        else
            lp_wordpiece_encode(&tokenizer->wordpiece, &tokenizer->vocabulary, plain, ids, limit);
        if (special) {
            g_array_append_val(ids, special->id);
            at += special->length;
        }
    }
    g_array_set_size(ids, (guint)MIN(ids->len, limit));
    g_array_append_val(ids, tokenizer->end);
}
