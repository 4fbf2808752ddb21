#include "embed/kernel.h"

#define KERNEL lp_kernel_portable
#define KERNEL_NAME "portable"
#define TARGET
enum { LANES = 4, TILE_ROWS = 4 };
#include "embed/kernel_body.h"
