// Keeps code in memory for the threads that wait in it.
#ifndef ZM_RUN_LOADER_H
#define ZM_RUN_LOADER_H

/// Any function, cast so that it can be located. It is never called.
typedef void (*zm_code_address)(void);

/// Stops dlclose from unloading the shared object that holds `code`.
void zm_keep_loaded(zm_code_address code);

#endif
