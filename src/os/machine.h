/* What this computer is. */
#ifndef LP_OS_MACHINE_H
#define LP_OS_MACHINE_H

/* As Selenium names this system: in its cache, before the processor, and in its npm package. */
#ifdef __APPLE__
#define LP_MACHINE_IN_SELENIUM_CACHE "mac"
#define LP_MACHINE_IN_SELENIUM_PACKAGE "macos"
#define st_ctim st_ctimespec /* its name for the member of struct stat */
#else
#define LP_MACHINE_IN_SELENIUM_CACHE "linux"
#define LP_MACHINE_IN_SELENIUM_PACKAGE "linux"
#endif

/* The file of the certificate authorities that the system trusts, or NULL. */
const char *lp_machine_certificates(void);

/* "unknown" if the system does not say. */
char *lp_machine_processor(void);
double lp_machine_memory_bytes(void);

#endif
