/* What this computer is made of, for reports of measurements. */
#ifndef LP_OS_MACHINE_H
#define LP_OS_MACHINE_H

/* "unknown" if the system does not say. */
char *lp_machine_processor(void);
double lp_machine_memory_bytes(void);

#endif
