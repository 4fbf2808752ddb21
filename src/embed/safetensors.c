#include "embed/safetensors.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

struct lp_tensors {
    char *path;
    GMappedFile *file;
    json_object *header;
    const char *data;
    size_t data_bytes;
};

static bool read_header(lp_tensors *tensors, lp_error *err)
{
    const char *bytes = g_mapped_file_get_contents(tensors->file);
    size_t length = g_mapped_file_get_length(tensors->file);
    uint64_t header_bytes = UINT64_MAX;
    if (length >= sizeof header_bytes)
        memcpy(&header_bytes, bytes, sizeof header_bytes);
    if (header_bytes > LP_MAX_MODEL_JSON_BYTES || header_bytes > length - sizeof header_bytes)
        return lp_fail(err, LP_E_SYNTAX, "not a safetensors file, or cut short");
    tensors->data = bytes + sizeof header_bytes + header_bytes;
    tensors->data_bytes = length - sizeof header_bytes - header_bytes;
    tensors->header = lp_json_parse(bytes + sizeof header_bytes, header_bytes, err);
    return tensors->header != NULL;
}

lp_tensors *lp_tensors_open(const char *path, lp_error *err)
{
    g_autoptr(lp_tensors) tensors = g_new0(lp_tensors, 1);
    g_autoptr(GError) error = NULL;
    tensors->path = g_strdup(path);
    tensors->file = g_mapped_file_new(path, false, &error);
    if (!tensors->file) {
        lp_fail(err, LP_E_IO, "%s", error->message);
        return NULL;
    }
    if (!read_header(tensors, err)) {
        lp_error_prefix(err, "%s", path);
        return NULL;
    }
    return g_steal_pointer(&tensors);
}

void lp_tensors_free(lp_tensors *tensors)
{
    if (!tensors)
        return;
    g_clear_pointer(&tensors->file, g_mapped_file_unref);
    json_object_put(tensors->header);
    g_free(tensors->path);
    g_free(tensors);
}

static size_t size_at(json_object *array, size_t index)
{
    return json_object_get_uint64(lp_json_item(array, index));
}

static bool has_shape(json_object *shape, size_t rows, size_t columns)
{
    if (rows == 0)
        return lp_json_length(shape) == 1 && size_at(shape, 0) == columns;
    return lp_json_length(shape) == 2 && size_at(shape, 0) == rows && size_at(shape, 1) == columns;
}

const float *lp_tensors_get(const lp_tensors *tensors, const char *name, size_t rows,
                            size_t columns, lp_error *err)
{
    json_object *entry = lp_json_member(tensors->header, name);
    json_object *offsets = lp_json_member(entry, "data_offsets");
    size_t start = size_at(offsets, 0), end = size_at(offsets, 1);
    const char *fault;
    if (!entry)
        fault = "is missing";
    else if (!lp_text_equal(lp_json_string(entry, "dtype"), "F32"))
        fault = "is not in 32-bit floats";
    else if (!has_shape(lp_json_member(entry, "shape"), rows, columns))
        fault = "does not have the shape that config.json gives";
    else if (end > tensors->data_bytes)
        fault = "lies past the end of the file, which was cut short";
    else if (start > end || end - start != MAX(rows, 1) * columns * sizeof(float) ||
             (uintptr_t)(tensors->data + start) % sizeof(float))
        fault = "has wrong offsets";
    else
        return (const float *)(const void *)(tensors->data + start);
    lp_fail(err, LP_E_INPUT, "%s: tensor %s %s", tensors->path, name, fault);
    return NULL;
}
