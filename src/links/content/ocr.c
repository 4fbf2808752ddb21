#include "links/content/ocr.h"

#include "base/limits.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SURE_PERCENT = 75, TSV_CONFIDENCE = 10, TSV_WORD = 11 };

bool lp_ocr_available(void)
{
    g_autofree char *program = g_find_program_in_path("tesseract");
    return program != NULL;
}

/* Tesseract takes any other file for a list of paths and URLs, and opens those. */
static bool is_picture(const char *bytes, size_t length)
{
    return length > 16 &&
           (memcmp(bytes, "\x89PNG\r\n\x1A\n", 8) == 0 || memcmp(bytes, "\xFF\xD8\xFF", 3) == 0 ||
            memcmp(bytes, "GIF87a", 6) == 0 || memcmp(bytes, "GIF89a", 6) == 0 ||
            (memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0));
}

static void limit_child(void *data G_GNUC_UNUSED)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){LP_MAX_OCR_S, LP_MAX_OCR_S});
    setrlimit(RLIMIT_AS, &(struct rlimit){LP_MAX_OCR_BYTES, LP_MAX_OCR_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static char *run_tesseract(char *path, bool chinese)
{
    char *languages = chinese ? "chi_sim+eng" : "eng";
    char *command[] = {"tesseract", path, "stdout", "-l", languages, "--psm", "6", "tsv", NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "OMP_THREAD_LIMIT", "1", true);
    char *table = NULL;
    g_spawn_sync(NULL, command, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                 limit_child, NULL, &table, NULL, NULL, NULL);
    return table;
}

char *lp_ocr_read(const char *bytes, size_t length, bool chinese)
{
    GString *text = g_string_new(NULL);
    g_autofree char *path = NULL;
    int file = is_picture(bytes, length) ? g_file_open_tmp("limpet-XXXXXX", &path, NULL) : -1;
    if (file < 0)
        return g_string_free(text, false);
    bool written = write(file, bytes, length) == (ssize_t)length;
    close(file);
    g_autofree char *table = written ? run_tesseract(path, chinese) : NULL;
    g_unlink(path);
    char *rest = table;
    for (char *row; (row = strsep(&rest, "\n")) && text->len < 240;) {
        g_auto(GStrv) cells = g_strsplit(row, "\t", TSV_WORD + 1);
        if (g_strv_length(cells) <= TSV_WORD || !g_utf8_validate(cells[TSV_WORD], -1, NULL) ||
            g_ascii_strtod(cells[TSV_CONFIDENCE], NULL) < SURE_PERCENT)
            continue;
        if (text->len && !(chinese && text->str[text->len - 1] & cells[TSV_WORD][0] & 0x80))
            g_string_append_c(text, ' ');
        g_string_append(text, cells[TSV_WORD]);
    }
    return g_strstrip(g_string_free(text, false));
}
