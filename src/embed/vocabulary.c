#include "embed/vocabulary.h"

#include "base/limits.h"

#include <string.h>

static bool add(lp_vocabulary *vocabulary, size_t index, const char *text, lp_piece piece,
                size_t rows, lp_error *err)
{
    if (!text || piece.id < 0 || (size_t)piece.id >= rows)
        return lp_fail(err, LP_E_INPUT, "piece %zu has no text, or no row in the model", index);
    size_t length = strlen(text);
    if (length > LP_MAX_PIECE_BYTES)
        return lp_fail(err, LP_E_LIMIT, "piece %zu is longer than the limit of %d bytes", index,
                       LP_MAX_PIECE_BYTES);
    vocabulary->pieces[index] = piece;
    vocabulary->longest_bytes = MAX(vocabulary->longest_bytes, length);
    vocabulary->lowest_score = MIN(vocabulary->lowest_score, piece.score);
    g_hash_table_insert(vocabulary->by_text, g_string_chunk_insert(vocabulary->texts, text),
                        &vocabulary->pieces[index]);
    return true;
}

/* WordPiece: {"text": id} */
static bool read_object(lp_vocabulary *vocabulary, json_object *pieces, size_t rows, lp_error *err)
{
    vocabulary->pieces = g_new(lp_piece, (size_t)json_object_object_length(pieces));
    size_t index = 0;
    json_object_iter member;
    json_object_object_foreachC(pieces, member)
    {
        lp_piece piece = {json_object_get_int(member.val), 0};
        if (!add(vocabulary, index++, member.key, piece, rows, err))
            return false;
    }
    return true;
}

/* Unigram: [["text", score]] */
static bool read_array(lp_vocabulary *vocabulary, json_object *pieces, size_t rows, lp_error *err)
{
    vocabulary->pieces = g_new(lp_piece, lp_json_length(pieces));
    for (size_t i = 0; i < lp_json_length(pieces); i++) {
        json_object *pair = lp_json_item(pieces, i);
        lp_piece piece = {(int32_t)i, json_object_get_double(lp_json_item(pair, 1))};
        if (!add(vocabulary, i, lp_json_as_string(lp_json_item(pair, 0)), piece, rows, err))
            return false;
    }
    return true;
}

bool lp_vocabulary_read(lp_vocabulary *vocabulary, json_object *model, size_t rows, lp_error *err)
{
    *vocabulary = (lp_vocabulary){.by_text = g_hash_table_new(g_str_hash, g_str_equal),
                                  .texts = g_string_chunk_new(1 << 16)};
    json_object *pieces = lp_json_member(model, "vocab");
    bool is_object = json_object_is_type(pieces, json_type_object);
    if (!(is_object ? read_object : read_array)(vocabulary, pieces, rows, err))
        return false;

    size_t index = json_object_get_uint64(lp_json_member(model, "unk_id"));
    const char *name = is_object ? lp_json_string(model, "unk_token")
                                 : lp_json_as_string(lp_json_item(lp_json_item(pieces, index), 0));
    const lp_piece *unknown = name ? g_hash_table_lookup(vocabulary->by_text, name) : NULL;
    if (!unknown)
        return lp_fail(err, LP_E_INPUT, "the vocabulary has no piece for unknown text");
    vocabulary->unknown = unknown->id;
    return true;
}

void lp_vocabulary_clear(lp_vocabulary *vocabulary)
{
    g_clear_pointer(&vocabulary->by_text, g_hash_table_unref);
    g_clear_pointer(&vocabulary->texts, g_string_chunk_free);
    g_clear_pointer(&vocabulary->pieces, g_free);
}

const lp_piece *lp_vocabulary_find(const lp_vocabulary *vocabulary, const char *prefix,
                                   const char *text, size_t length)
{
    if (strlen(prefix) + length > vocabulary->longest_bytes)
        return NULL;
    char key[LP_MAX_PIECE_BYTES + 1];
    char *rest = g_stpcpy(key, prefix);
    memcpy(rest, text, length);
    rest[length] = '\0';
    return g_hash_table_lookup(vocabulary->by_text, key);
}
