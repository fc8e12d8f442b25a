/// One call from a formula or a text to its result. Each returns its first output.
#ifndef ZIPMAP_CPP_EVAL_HPP
#define ZIPMAP_CPP_EVAL_HPP

#include <string>

#include "arguments.hpp"
#include "value.hpp"

namespace zm {

/// An input and the name that a text knows it by. A number is weak, and a container is borrowed.
class named {
  public:
    template <class Input>
    named(std::string name, const Input &input)
        : name_(std::move(name)), tensor_(zm::view(input)), weak_(detail::is_number<Input>) {
        if (weak_)
            tensor_ = tensor_.clone();
    }

    operator zm_named() const noexcept {
        return {name_.c_str(), *tensor_.get(), weak_ ? std::uint32_t{ZM_PARAM_WEAK} : 0, {}};
    }

  private:
    std::string name_;
    tensor tensor_;
    bool weak_;
};

/// Runs a text once: `eval("a*x + 1", {{"x", x}, {"a", 2.0}})`. It takes into() and a zm_options.
template <class... Settings>
tensor eval(const std::string &text, const std::vector<named> &inputs,
            const Settings &...settings) {
    static_assert(detail::count_inputs<Settings...>() == 0 &&
                      detail::how_many<detail::is_reduction, Settings...> == 0,
                  "only into() and a zm_options may follow the named inputs");
    const std::vector<zm_named> list(inputs.begin(), inputs.end());
    const zm_options options = detail::setting<detail::is_options>(settings..., zm_options{});
    return detail::run_into(detail::setting<detail::is_outputs>(settings..., outputs<1>{}),
                            [&](zm_tensor *targets, int count) {
                                return zm_eval(text.c_str(), list.data(), detail::count_of(list),
                                               targets, count, &options);
                            });
}

namespace detail {

/// `trap` takes the exceptions of the formula, and those of any function that it puts in the graph.
template <class Formula, class... Arguments>
tensor zipmapreduce(exception_trap &trap, Formula &formula, const Arguments &...arguments) {
    constexpr std::size_t n_inputs = count_inputs<Arguments...>();
    std::array<zm_tensor, n_inputs> inputs{};
    for_each_input([&](std::size_t k, const auto &input) { inputs[k] = detail::borrow(input); },
                   arguments...);

    auto build = [&](zm_graph *building, const zm_value *declared) noexcept {
        zm_value result{};
        trap.run([&] {
            const graph_scope scope(building);
            check(zm_graph_status(building));
            std::array<zm_value, n_inputs> values{};
            for_each_input(
                [&](std::size_t k, [[maybe_unused]] const auto &input) {
                    if constexpr (is_number<std::decay_t<decltype(input)>>)
                        values[k] = value(input);
                    else
                        values[k] = declared[k];
                },
                arguments...);
            const auto traced = trace(formula, values.data(), std::make_index_sequence<n_inputs>());
            static_assert(std::is_convertible_v<decltype(traced), value>,
                          "the formula must return one value; for several, make a zm::kernel");
            result = value(traced);
        });
        return result;
    };
    const zm_lambda callback = [](zm_graph *building, const zm_value *declared, void *user) {
        return (*static_cast<decltype(build) *>(user))(building, declared);
    };

    const reduction last = reduction_of(setting<is_reduction>(arguments..., ZM_REDUCE_NONE));
    const zm_options options = setting<is_options>(arguments..., zm_options{});
    const outputs<1> target = setting<is_outputs>(arguments..., outputs<1>{});
    const auto run = [&](zm_tensor *output, int /*count*/) {
        return zm_zipmapreduce(callback, &build, inputs.data(), count_of(inputs), last.reducer,
                               last.over, output, &options);
    };
    return run_into(target, run, trap);
}

} // namespace detail

/// Calls `formula` once, with a value for each input, and runs the value that it returns. A number
/// among the inputs is weak. It takes reduce(), into() with one target, and a zm_options.
template <class Formula, class... Arguments>
tensor zipmapreduce(Formula &&formula, const Arguments &...arguments) {
    detail::exception_trap trap;
    return detail::zipmapreduce(trap, formula, arguments...);
}

} // namespace zm

#endif
