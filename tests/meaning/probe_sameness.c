/* probe_sameness [captions|identifiers|languages|broken|pieces]: reads one JSON object a line, with
 * texts "a" and "b". Prints their sameness; or whether their languages differ; or whether "a" is
 * broken; or the pieces of "a" as a caption, a bar, and its pieces as an identifier. */
#include "base/text.h"
#include "meaning/captions.h"
#include "meaning/pieces.h"
#include "meaning/words.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>

static void print_pieces(char *words, char end)
{
    lp_caption_model model = lp_caption_model_built_in();
    lp_pieces pieces = {0};
    bool fits = lp_pieces_append(&pieces, &model, words);
    for (size_t i = 0; fits && i < pieces.count; i++)
        printf("%u ", pieces.ids[i]);
    putchar(end);
    g_free(words);
}

static bool answer(const char *mode, const char *a, const char *b)
{
    if (a && b && lp_text_equal(mode, "captions")) {
        printf("%.6f\n", lp_captions_sameness(a, b));
    } else if (a && b && lp_text_equal(mode, "identifiers")) {
        printf("%.6f\n", lp_identifiers_sameness(a, b));
    } else if (a && b && lp_text_equal(mode, "languages")) {
        printf("%d\n", lp_captions_differ_in_language(a, b));
    } else if (a && lp_text_equal(mode, "broken")) {
        printf("%d\n", lp_text_is_broken(a));
    } else if (a && lp_text_equal(mode, "pieces") && g_utf8_validate(a, -1, NULL)) {
        print_pieces(lp_caption_words(a), '|');
        print_pieces(lp_identifier_words(a), '\n');
    } else {
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    char *line = NULL;
    size_t capacity = 0;
    bool ok = true;
    while (ok && getline(&line, &capacity, stdin) > 0) {
        json_object *pair = json_tokener_parse(line);
        ok = answer(argc > 1 ? argv[1] : "captions",
                    json_object_get_string(json_object_object_get(pair, "a")),
                    json_object_get_string(json_object_object_get(pair, "b")));
        json_object_put(pair);
    }
    if (!ok)
        fprintf(stderr, "unknown mode, or a line without its texts: %s", line);
    free(line);
    return ok ? 0 : 2;
}
