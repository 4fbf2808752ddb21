#include "embed/kernel.h"

#ifdef __x86_64__
#define KERNEL lp_kernel_avx2
#define KERNEL_NAME "avx2"
#define TARGET __attribute__((target("avx2,fma")))
enum { LANES = 8, TILE_ROWS = 4 };
#include "embed/kernel_body.h"
#endif
