// A tensor as a table of numbers.
#ifndef ZM_IO_SAVETXT_H
#define ZM_IO_SAVETXT_H

#include <zipmap/print.h>

/// Writes what zm_savetxt does. A failure stays in the stream's error flag.
void zm_write_table(FILE *stream, const zm_tensor *tensor, const char *delimiter,
                    zm_savetxt_format format);

#endif
