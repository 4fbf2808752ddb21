/* The caption model's file, used where it lies. recipes/captions/caption_network.py writes it.
 *
 * In order, little-endian: lp_caption_header, lp_caption_layers, and then the arrays of
 * lp_caption_model. A matrix has one row for each input, and a last row of biases. */
#ifndef LP_MEANING_WEIGHTS_H
#define LP_MEANING_WEIGHTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    LP_CAPTION_FORMAT = 1,
    LP_PIECE_WIDTH = 64,
    LP_HIDDEN_WIDTH = 96,
    LP_COMPARISON_WIDTH = 128,
};

/* The first pieces stand for no text. */
enum { LP_PIECE_PADDING, LP_PIECE_UNKNOWN, LP_PIECE_IDENTIFIER, LP_RESERVED_PIECES };

typedef struct {
    char magic[8];
    uint32_t format, piece_count, text_bytes;
    float vector_scale; /* turns a piece's bytes into numbers */
} lp_caption_header;

typedef struct {
    float context[3 * LP_PIECE_WIDTH + 1][LP_HIDDEN_WIDTH];
    float adjust[LP_HIDDEN_WIDTH + 1][LP_PIECE_WIDTH];
    float compare[4 * LP_PIECE_WIDTH + 1][LP_COMPARISON_WIDTH];
    float summarise[2 * LP_COMPARISON_WIDTH + 1][LP_HIDDEN_WIDTH];
    float join[2 * LP_HIDDEN_WIDTH + 2 * LP_PIECE_WIDTH + 1][LP_HIDDEN_WIDTH];
    float verdict[LP_HIDDEN_WIDTH + 1][4]; /* log odds for captions and identifiers; two spare */
} lp_caption_layers;

typedef struct {
    const lp_caption_header *header;
    const lp_caption_layers *layers;
    const uint32_t *starts; /* of each piece in `text`, and of the end */
    const int8_t *vectors;  /* LP_PIECE_WIDTH for each piece */
    const uint8_t *costs;   /* -10 log probability */
    const char *text;       /* the pieces in byte order, with nothing between them */
} lp_caption_model;

/* Points into `bytes`, which are aligned for floats. False for another format or a wrong size. The
 * contents are trusted, as only the built-in file is ever read. */
bool lp_caption_model_view(const char *bytes, size_t size, lp_caption_model *model);

lp_caption_model lp_caption_model_built_in(void);

#endif
