/// zipmap for C++17: objects that free themselves, formulas as lambdas, and errors as exceptions.
///
///     std::vector<float> x = {1, 5, 3}, y = {4, 2, 2};
///     zm::tensor z = zm::zipmapreduce([](auto a, auto b) { return select(a > b, a*b, 0); }, x, y);
///
/// The C headers state the rules for dtypes, shapes and memory. Whatever they would refuse throws
/// zm::error. No name in zm::detail is part of the API.
#ifndef ZIPMAP_ZIPMAP_HPP
#define ZIPMAP_ZIPMAP_HPP

#include "zipmap.h"

#include "cpp/apply.hpp"
#include "cpp/arguments.hpp"
#include "cpp/error.hpp"
#include "cpp/eval.hpp"
#include "cpp/functions.hpp"
#include "cpp/io.hpp"
#include "cpp/kernel.hpp"
#include "cpp/scans.hpp"
#include "cpp/tensor.hpp"
#include "cpp/types.hpp"
#include "cpp/value.hpp"
#include "cpp/views.hpp"

#endif
