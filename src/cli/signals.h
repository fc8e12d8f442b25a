// Ending well on a signal. The library handles none, so the command does.
#ifndef ZM_CLI_SIGNALS_H
#define ZM_CLI_SIGNALS_H

#include "io/save.h"

/// From here on, a signal that ends the process first abandons the guarded save, and a mapped file
/// that fails gives a message. Call it on the main thread.
void signals_handle(void);

/// Sets the save to abandon, or NULL for none.
void signals_guard(const zm_save *save);

#endif
