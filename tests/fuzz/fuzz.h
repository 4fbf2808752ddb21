/* libFuzzer's entry point. tests/fuzz/fuzz_NAME.c defines it, and becomes the target fuzz_NAME. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
