# ISO C mode would keep the compiler from fusing multiplications with additions.
set_source_files_properties(
    src/embed/kernel_avx2.c src/embed/kernel_avx512.c src/embed/kernel_portable.c
    PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-math-errno;-O2")
