/* Locks that are released on every way out of a block. */
#ifndef LP_BASE_LOCK_H
#define LP_BASE_LOCK_H

#include <glib.h>

/* Holds a GMutex until the end of the block. */
#define LP_HOLD(mutex) G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(mutex)

#endif
