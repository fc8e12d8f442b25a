/// zipmap: element-wise functions and reductions over broadcast, strided tensors, in one fused,
/// multithreaded SIMD pass.
///
///     float data[] = {1, 2, 3, 4, 5, 6};
///     zm_named x = {.name = "x"};
///     zm_tensor y = {0};
///     if (zm_tensor_wrap(&x.tensor, data, ZM_F32, 2, (int64_t[]){2, 3}, NULL) ||
///         zm_eval("e = exp(x - max(x, axis=1)); e / sum(e, axis=1)", &x, 1, &y, 1, NULL))
///         puts(zm_last_error());
///     zm_tensor_release(&y);
///
/// Start each struct from `{0}`, or `{}` in C++: zero is the default of every field, and reserved
/// space that is not zero is refused.
#ifndef ZIPMAP_ZIPMAP_H
#define ZIPMAP_ZIPMAP_H

#include "access.h"
#include "base.h"
#include "complex_numbers.h"
#include "copy.h"
#include "dtype.h"
#include "eval.h"
#include "exchange.h"
#include "fill.h"
#include "function.h"
#include "graph.h"
#include "graph_composites.h"
#include "graph_indexing.h"
#include "graph_scans.h"
#include "graph_views.h"
#include "isa.h"
#include "kernel.h"
#include "npy.h"
#include "op.h"
#include "plan.h"
#include "print.h"
#include "render.h"
#include "storage.h"
#include "tensor.h"
#include "view.h"
#include "visit.h"

#endif
