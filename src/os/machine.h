/* What this computer is. */
#ifndef LP_OS_MACHINE_H
#define LP_OS_MACHINE_H

/* As Selenium names this system in its folders. */
#define LP_MACHINE_SYSTEM "linux"

/* "unknown" if the system does not say. */
char *lp_machine_processor(void);
double lp_machine_memory_bytes(void);

#endif
