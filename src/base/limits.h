/* Every limit on outside input. docs/limits.md states them for users. */
#ifndef LP_BASE_LIMITS_H
#define LP_BASE_LIMITS_H

#include <stddef.h>

#define LP_MIB ((size_t)1 << 20)

/* Files and JSON */
#define LP_MAX_TEXT_FILE_BYTES (64 * LP_MIB)
#define LP_MAX_JSON_DEPTH 256

/* Pages */
#define LP_MAX_PAGE_BYTES (32 * LP_MIB)
#define LP_MAX_SNAPSHOT_BYTES (128 * LP_MIB)
#define LP_MAX_PAGE_NODES 500000
#define LP_MAX_PAGE_DEPTH 512 /* Chromium's parser nests no deeper */
#define LP_MAX_PARSE_MS 3000
#define LP_MAX_PARSE_BYTES (1024 * LP_MIB)

/* Locators */
#define LP_MAX_LOCATOR_BYTES 16384
#define LP_MAX_LOCATOR_DEPTH 64
#define LP_MAX_SUGGEST_WORK 200000000 /* for all the tries of one generator */
#define LP_MAX_FIND_MS 3000
#define LP_MAX_FIND_WORK 400000000 /* nodes visited and bytes read, so it bounds memory too */

/* Matching */
#define LP_MAX_PHRASE_BYTES 240
#define LP_MAX_BASELINE_NODES 30000

/* WebDriver */
#define LP_MAX_MESSAGE_BYTES (256 * LP_MIB)
#define LP_MAX_CONNECT_SECONDS 30
#define LP_MAX_CONNECTIONS 1000
#define LP_MAX_SESSION_ELEMENTS 100000
#define LP_MAX_DRIVER_START_SECONDS 20
#define LP_MAX_PAGE_LOAD_SECONDS 30

/* The store */
#define LP_MAX_STORE_WAIT_MS 20000
#define LP_MAX_SAVE_WAIT_MS 120000 /* at the end of a run, when no test waits */
#define LP_MAX_LOCATOR_SIGNS 2048
#define LP_MAX_RUN_PAGE_BYTES (512 * LP_MIB) /* compressed */
#define LP_MAX_LOCATOR_RECORDINGS 512
#define LP_MAX_TRAIL_STEPS 4096 /* of one test */
#define LP_MAX_HIT_STATES 4     /* of one page, for one locator and test */
#define LP_MAX_MISS_STATES 16
#define LP_MAX_SECRETS 4096

/* Encoders */
#define LP_MAX_EMBED_TEXT_BYTES 16384 /* the rest of a text is ignored */
#define LP_MAX_VECTOR_CACHE_BYTES (64 * LP_MIB)
#define LP_MAX_MODEL_JSON_BYTES (32 * LP_MIB)
#define LP_MAX_MODEL_LAYERS 48
#define LP_MAX_MODEL_WIDTH 16384
#define LP_MAX_MODEL_TOKENS 512
#define LP_MAX_PIECE_BYTES 256

/* Training data */
#define LP_MAX_SCREENSHOT_BYTES (128 * LP_MIB)
#define LP_MAX_SCREENSHOT_PIXELS 64000000
#define LP_MAX_SCREENSHOT_HEIGHT 32768 /* of one that limpet takes */
#define LP_MAX_MUTATIONS 9999

/* Evaluation */
#define LP_MAX_BOOTSTRAP_DRAWS 1000000
#define LP_MAX_SWEEP_STEPS 10000

/* Language models */
#define LP_MAX_LLM_SECONDS 3600
#define LP_MAX_LLM_REPLY_BYTES (2 * LP_MIB)

/* Templates */
#define LP_MAX_SOURCE_BYTES (32 * LP_MIB) /* a template, or a file of test source */
#define LP_MAX_CALL_TOKENS 400            /* of one argument in test source */
#define LP_MAX_CHAIN_OPTIONS 16           /* keyword arguments of one call in a chain */
#define LP_MAX_PLACES 32                  /* lines of a suite that are kept for one finding */
#define LP_MAX_SUITE_FILES 10000          /* that the finds of one run are traced to */
#define LP_MAX_CHAIN_DEPTH 8              /* of Playwright locators inside one another */
#define LP_MAX_TEMPLATE_DEPTH 256
#define LP_MAX_TEMPLATE_PASSES 32 /* how many times over the scanner may read a file */

/* Links */
#define LP_MAX_URL_BYTES 8192
#define LP_MAX_DOWNLOAD_BYTES (16 * LP_MIB) /* after decompression */
#define LP_MAX_NEIGHBOURS 2000              /* pages that are read only as rivals */
#define LP_MAX_ROBOTS_BYTES (LP_MIB / 2)
#define LP_MAX_RETRY_WAIT_S 60
#define LP_MAX_HOST_TIMEOUTS 24
#define LP_MAX_OCR_PICTURES 500
#define LP_MAX_OCR_S 10
#define LP_MAX_OCR_BYTES (1024 * LP_MIB)

#endif
