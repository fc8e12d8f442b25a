/// The arguments of a run: its inputs, and after them any settings.
///
/// An input is a tensor, a contiguous container, a C array or a number. A setting is known by its
/// type: into(), reduce() or a bare zm_reducer, or a zm_options.
#ifndef ZIPMAP_CPP_ARGUMENTS_HPP
#define ZIPMAP_CPP_ARGUMENTS_HPP

#include <array>

#include "tensor.hpp"

namespace zm {

/// The setting that reduce() makes.
struct reduction {
    zm_reducer reducer;
    zm_axes over;
};

/// Reduces the result over some axes, or all. They stay, with length 1.
inline reduction reduce(zm_reducer reducer, axes over = {}) { return {reducer, over}; }

/// The setting that into() makes. It borrows its targets.
template <std::size_t Count> struct outputs {
    std::array<zm_tensor, Count> targets;
    std::array<tensor *, Count> variables; ///< where to put a tensor that the run allocates
};

namespace detail {

template <class Target> tensor *variable_of([[maybe_unused]] Target &target) {
    if constexpr (std::is_same_v<Target, tensor>)
        return &target;
    else
        return nullptr;
}

} // namespace detail

/// Says where the outputs go: each into a tensor, a container or a variable. A zm::tensor that
/// holds nothing yet is allocated.
template <class... Targets> outputs<sizeof...(Targets)> into(Targets &&...targets) {
    static_assert(sizeof...(Targets) > 0, "into() needs a target");
    static_assert((!std::is_same_v<Targets, zm_tensor &> && ...), "write into(zm::view(target))");
    return {{detail::borrow(targets)...}, {detail::variable_of(targets)...}};
}

namespace detail {

template <class T> struct is_outputs : std::false_type {};
template <std::size_t Count> struct is_outputs<outputs<Count>> : std::true_type {};
template <class T>
using is_reduction = std::disjunction<std::is_same<T, reduction>, std::is_same<T, zm_reducer>>;
template <class T> using is_options = std::is_same<T, zm_options>;

inline reduction reduction_of(zm_reducer reducer) { return reduce(reducer); }
inline reduction reduction_of(const reduction &given) { return given; }

template <class T>
inline constexpr bool is_input =
    !is_outputs<T>::value && !is_reduction<T>::value && !is_options<T>::value;

template <template <class> class Is, class... Arguments>
inline constexpr int how_many = (0 + ... + int{Is<Arguments>::value});

template <class... Arguments> constexpr std::size_t count_inputs() {
    static_assert(how_many<is_outputs, Arguments...> <= 1 &&
                      how_many<is_reduction, Arguments...> <= 1 &&
                      how_many<is_options, Arguments...> <= 1,
                  "a setting is given twice");
    return (std::size_t{0} + ... + std::size_t{is_input<Arguments>});
}

/// The first argument of a kind. The caller puts the default last.
template <template <class> class Is, class First, class... Rest>
auto setting([[maybe_unused]] const First &first, [[maybe_unused]] const Rest &...rest) {
    if constexpr (Is<First>::value)
        return first;
    else
        return detail::setting<Is>(rest...);
}

/// Calls `visit(k, input)` for each input among the arguments.
template <class Visit, class... Arguments>
void for_each_input(const Visit &visit, const Arguments &...arguments) {
    std::size_t k = 0;
    [[maybe_unused]] const auto visit_if_input = [&](const auto &argument, auto wanted) {
        if constexpr (wanted)
            visit(k++, argument);
    };
    (visit_if_input(arguments, std::bool_constant<is_input<Arguments>>()), ...);
}

/// Calls `run(outputs, count)`, hands what it allocated to the variables, and returns the first
/// output. If a callback of the run threw, that exception goes on and no variable changes.
template <std::size_t Count, class Run>
tensor run_into(const outputs<Count> &given, const Run &run, const exception_trap &trap = {}) {
    std::array<zm_tensor, Count> raw = given.targets;
    const zm_status status = run(raw.data(), count_of(raw));
    const auto is_new = [&](std::size_t k) { return given.targets[k].dtype == ZM_DTYPE_INVALID; };

    std::array<tensor, Count> results;
    for (std::size_t k = 0; k < Count; k++) {
        if (!is_new(k))
            zm_storage_retain(raw[k].storage);
        results[k] = tensor::adopt(raw[k]);
    }
    trap.rethrow();
    check(status);
    for (std::size_t k = 0; k < Count; k++)
        if (is_new(k) && given.variables[k] != nullptr)
            *given.variables[k] = results[k];
    return std::move(results[0]);
}

} // namespace detail
} // namespace zm

#endif
