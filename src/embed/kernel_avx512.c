#include "embed/kernel.h"

#ifdef __x86_64__
#define KERNEL lp_kernel_avx512
#define KERNEL_NAME "avx512"
#define TARGET __attribute__((target("avx512f,fma")))
enum { LANES = 16, TILE_ROWS = 8 };
#include "embed/kernel_body.h"
#endif
