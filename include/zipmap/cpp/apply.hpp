/// The caller's own C++ function, run on each element.
#ifndef ZIPMAP_CPP_APPLY_HPP
#define ZIPMAP_CPP_APPLY_HPP

#include <cstring>
#include <tuple>

#include "eval.hpp"
#include "functions.hpp"

namespace zm {
namespace detail {

template <class... T> struct types {};

template <class Function> struct element_context {
    const Function &function;
    exception_trap &trap;
};

/// The overload of `Function` for one list of parameter types.
template <class Function, class Parameters> class element_loop;

template <class Function, class... T> class element_loop<Function, types<T...>> {
  public:
    static zm_overload overload() {
        static constexpr std::array<zm_dtype, sizeof...(T)> dtypes = {required_dtype<T>()...};
        return {block, required_dtype<result>(), dtypes.data(), 0, {}};
    }

  private:
    static_assert(
        std::is_invocable_v<const Function &, const T &...>,
        "the function must take an element of each input, and change neither those nor itself");
    using result = std::decay_t<std::invoke_result_t<const Function &, const T &...>>;

    static void block(void *out, const void *const *inputs, std::int64_t count,
                      void *context) noexcept {
        const auto &given = *static_cast<const element_context<Function> *>(context);
        const bool done = given.trap.run([&] {
            run(static_cast<result *>(out), inputs, count, given.function,
                std::index_sequence_for<T...>());
        });
        if (!done) // the rest of the kernel still reads the block
            std::memset(out, 0, static_cast<std::size_t>(count) * sizeof(result));
    }

    // GCC's -O2 vectorises only a loop with a fixed count and no check for overlap. It forgets
    // `restrict` in a function that it inlines.
    template <std::size_t... K>
    [[gnu::noinline]] static void run(result *__restrict out, const void *const *inputs,
                                      std::int64_t count, const Function &function,
                                      std::index_sequence<K...> /*numbers*/) {
        constexpr std::int64_t run_length = 32;
        const std::array<const void *, sizeof...(T)> in = {inputs[K]...};
        std::int64_t done = 0;
        for (; done + run_length <= count; done += run_length)
            for (std::int64_t i = 0; i < run_length; i++)
                out[done + i] = function(static_cast<const T *>(in[K])[done + i]...);
        for (; done < count; done++)
            out[done] = function(static_cast<const T *>(in[K])[done]...);
    }
};

// The parameter types of a function, or of a lambda that is not generic. Only declared.
template <class R, class... P> types<std::decay_t<P>...> parameters_of(R (*)(P...));
template <class R, class C, class... P>
types<std::decay_t<P>...> parameters_of(R (C::*)(P...) const);
template <class F> auto parameters_of(const F &) -> decltype(parameters_of(&F::operator()));

template <class F, class = void> inline constexpr bool is_generic = true;
template <class F>
inline constexpr bool is_generic<F, std::void_t<decltype(parameters_of(std::declval<F>()))>> =
    false;

/// Whether the dtype of an input is known only at run time.
template <class Input>
inline constexpr bool is_tensor = std::is_same_v<Input, tensor> || std::is_same_v<Input, zm_tensor>;

/// The type in which a generic function gets an input's elements, in its overload for `T`.
template <class T, bool Listed, class Input> auto element_for() {
    if constexpr (is_tensor<Input> || (Listed && is_container<Input>))
        return std::tuple<T>();
    else if constexpr (is_container<Input>)
        return std::tuple<std::remove_cv_t<std::remove_all_extents_t<item_of<Input>>>>();
    else if constexpr (is_input<Input>)
        return std::tuple<Input>();
    else
        return std::tuple<>();
}

template <class... T> types<T...> types_of(std::tuple<T...>);

template <class Function, bool Listed, class T, class... Arguments> zm_overload generic_overload() {
    using parameters = decltype(types_of(std::tuple_cat(element_for<T, Listed, Arguments>()...)));
    return element_loop<Function, parameters>::overload();
}

template <class Function, bool Listed, class... T, class... Arguments>
std::array<zm_overload, sizeof...(T)> generic_overloads(types<Arguments...> /*arguments*/) {
    return {generic_overload<Function, Listed, T, Arguments...>()...};
}

/// None of the default types holds every u64.
template <class Input> void refuse_u64([[maybe_unused]] const Input &input) {
    if constexpr (is_tensor<Input>)
        if (detail::borrow(input).dtype == ZM_U64)
            throw error(ZM_ERROR_DTYPE, "for a u64 tensor, write zm::apply<std::uint64_t>");
}

template <class Function, class... Types, class... Arguments>
auto overloads_for([[maybe_unused]] const Arguments &...arguments) {
    constexpr types<Arguments...> given;
    if constexpr (sizeof...(Types) > 0) {
        return generic_overloads<Function, true, Types...>(given);
    } else if constexpr (!is_generic<Function>) {
        using parameters = decltype(parameters_of(std::declval<Function>()));
        return std::array{element_loop<Function, parameters>::overload()};
    } else if constexpr ((is_tensor<Arguments> || ...)) {
        (refuse_u64(arguments), ...);
        return generic_overloads<Function, false, std::int32_t, std::int64_t, float, double>(given);
    } else {
        return generic_overloads<Function, false, void>(given);
    }
}

} // namespace detail

/// Calls `function` on the elements of broadcast inputs, from many threads and in no order. It
/// takes the settings of zipmapreduce. The result has the dtype of what the function returns.
///
/// A generic function is compiled for each of `Types`, and the first that the inputs promote to is
/// run. With no `Types`, a container keeps its own type, and a tensor is tried as std::int32_t,
/// std::int64_t, float and double.
///
/// If it throws, the first exception is rethrown here, and the target of into() holds no result.
template <class... Types, class Function, class... Arguments>
tensor apply(Function function, const Arguments &...arguments) {
    detail::exception_trap trap;
    detail::element_context<Function> context{function, trap};
    const auto overloads = detail::overloads_for<Function, Types...>(arguments...);
    const auto formula = [&](auto... inputs) {
        const zm_function described = {"the function",   sizeof...(inputs),
                                       overloads.data(), detail::count_of(overloads),
                                       &context,         {}};
        return call(described, inputs...);
    };
    return detail::zipmapreduce(trap, formula, arguments...);
}

} // namespace zm

#endif
