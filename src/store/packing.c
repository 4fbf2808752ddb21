#include "store/packing.h"

#include "base/limits.h"

#include <string.h>
#include <zstd.h>

enum { ID_LENGTH = 24 };

char *lp_content_id(const char *text)
{
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[ID_LENGTH] = '\0';
    return digest;
}

GBytes *lp_pack(const char *text)
{
    size_t length = strlen(text), room = ZSTD_compressBound(length);
    void *packed = g_malloc(room);
    size_t size = ZSTD_compress(packed, room, text, length, ZSTD_CLEVEL_DEFAULT);
    g_assert(!ZSTD_isError(size));
    return g_bytes_new_take(g_realloc(packed, size), size);
}

char *lp_unpack(GBytes *packed, lp_error *err)
{
    size_t size;
    const void *bytes = g_bytes_get_data(packed, &size);
    unsigned long long length = ZSTD_getFrameContentSize(bytes, size);
    g_autofree char *text = length <= LP_MAX_SNAPSHOT_BYTES ? g_malloc0(length + 1) : NULL;
    if (!text || ZSTD_decompress(text, length, bytes, size) != length) {
        lp_fail(err, LP_E_INPUT, "a page in the store is corrupt");
        return NULL;
    }
    return g_steal_pointer(&text);
}
