/// What only complex numbers need. An element of ZM_C64 is two floats and one of ZM_C128 two
/// doubles, real part first and aligned as one part is: C's complex types, and C++'s.
#ifndef ZIPMAP_COMPLEX_NUMBERS_H
#define ZIPMAP_COMPLEX_NUMBERS_H

#include "access.h"
#include "fill.h"
#include "graph.h"

/// One complex value, since a zm_scalar has no room for it.
typedef struct zm_complex_scalar {
    double real, imag;
} zm_complex_scalar;

/// Reads an element of any dtype. An integer is rounded to a double.
ZM_API zm_status zm_tensor_get_complex(zm_complex_scalar *out, const zm_tensor *tensor,
                                       const int64_t *index);
ZM_API zm_status zm_tensor_get_complex_flat(zm_complex_scalar *out, const zm_tensor *tensor,
                                            int64_t flat);

/// The same at an iterator; zero past its end.
ZM_API zm_complex_scalar zm_iterator_get_complex(const zm_iterator *at);

/// Writes an element, rounded. Fails with ZM_ERROR_DTYPE unless the tensor is complex.
ZM_API zm_status zm_tensor_set_complex(const zm_tensor *tensor, const int64_t *index,
                                       zm_complex_scalar value);
ZM_API zm_status zm_tensor_set_complex_flat(const zm_tensor *tensor, int64_t flat,
                                            zm_complex_scalar value);

/// Views of the real or the imaginary parts of a complex tensor, owned as those of view.h are.
ZM_API zm_status zm_tensor_real(zm_tensor *out, const zm_tensor *source);
ZM_API zm_status zm_tensor_imag(zm_tensor *out, const zm_tensor *source);

/// A constant, for a complex tensor.
ZM_API zm_fill zm_fill_complex(zm_complex_scalar value);

/// A weak constant, as `1j` is in a text. zm_cast makes a typed one of it.
ZM_API zm_value zm_complex_literal(zm_graph *graph, zm_complex_scalar value);

/// The complex value with these two real ones as its parts.
ZM_API zm_value zm_complex(zm_graph *graph, zm_value real, zm_value imag);

/// These take real values too. The angle is in radians, from -pi to pi.
ZM_API zm_value zm_real(zm_graph *graph, zm_value z);
ZM_API zm_value zm_imag(zm_graph *graph, zm_value z);
ZM_API zm_value zm_conj(zm_graph *graph, zm_value z);
ZM_API zm_value zm_angle(zm_graph *graph, zm_value z);

#endif
