/* The files of adapters/, which are built into the program. */
#ifndef LP_LAUNCH_ADAPTERS_H
#define LP_LAUNCH_ADAPTERS_H

#include <stddef.h>

typedef struct {
    const char *path, *bytes;
    const size_t *length;
} lp_adapter_file;

/* Up to one with a NULL path. */
extern const lp_adapter_file lp_adapter_files[];

/* It is among them only if the build had a JDK. */
#define LP_JAVA_AGENT "java/agent.jar"

#endif
