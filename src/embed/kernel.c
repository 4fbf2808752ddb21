#include "embed/kernel.h"

const lp_kernel *lp_kernel_available(size_t rank)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && rank-- == 0)
        return &lp_kernel_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && rank-- == 0)
        return &lp_kernel_avx2;
#endif
    return rank == 0 ? &lp_kernel_portable : NULL;
}
