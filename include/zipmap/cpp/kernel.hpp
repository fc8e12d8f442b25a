/// Kernels and plans that free themselves.
#ifndef ZIPMAP_CPP_KERNEL_HPP
#define ZIPMAP_CPP_KERNEL_HPP

#include <memory>
#include <string>
#include <tuple>

#include "arguments.hpp"
#include "io.hpp"
#include "value.hpp"

namespace zm {

/// An input of a kernel: `{"x", ZM_F32}`, or for a formula just `ZM_F32`.
class param {
  public:
    param(zm_dtype dtype) : dtype_(dtype) {}
    param(std::string name, zm_dtype dtype, std::uint32_t flags = 0)
        : name_(std::move(name)), dtype_(dtype), flags_(flags) {}

    operator zm_param() const noexcept {
        return {name_.empty() ? nullptr : name_.c_str(), dtype_, flags_, {}};
    }

  private:
    std::string name_;
    zm_dtype dtype_;
    std::uint32_t flags_ = 0;
};

namespace detail {

inline zm_value declare(const zm_param &input) {
    const bool weak = (input.flags & ZM_PARAM_WEAK) != 0;
    return (weak ? zm_weak_input : zm_input)(graph(), input.name, input.dtype);
}

/// What a formula returns: one value, or a tuple, pair, array or vector of them.
template <class Result> std::vector<zm_value> results_of(const Result &result) {
    if constexpr (std::is_convertible_v<Result, value>)
        return {value(result)};
    else if constexpr (is_container<Result>)
        return {result.begin(), result.end()};
    else
        return std::apply([](const auto &...each) { return raw_values({value(each)...}); }, result);
}

/// The inputs among a call's arguments, with each number stored in the dtype that a kernel takes.
template <std::size_t Count> class kernel_inputs {
  public:
    template <class... Arguments>
    explicit kernel_inputs(const zm_kernel *kernel, const Arguments &...arguments) {
        const auto add = [&](std::size_t k, const auto &input) {
            tensors_[k] = detail::borrow(input);
            if constexpr (is_number<std::decay_t<decltype(input)>>)
                this->store(k, zm_kernel_input_dtype(kernel, static_cast<int>(k)), input);
        };
        for_each_input(add, arguments...);
    }
    kernel_inputs(const kernel_inputs &) = delete;
    kernel_inputs &operator=(const kernel_inputs &) = delete;

    const zm_tensor *data() const noexcept { return tensors_.data(); }
    std::size_t size() const noexcept { return Count; }

  private:
    template <class T> void store(std::size_t k, zm_dtype dtype, T number) {
        if (dtype == ZM_DTYPE_INVALID) // an input too many, which the run reports
            return;
        check(zm_tensor_wrap(&tensors_[k], &numbers_[k], dtype, 0, nullptr, nullptr));
        if constexpr (std::is_arithmetic_v<T>)
            check(zm_tensor_set_flat(&tensors_[k], 0, scalar_of(number)));
        else
            check(zm_tensor_set_complex_flat(&tensors_[k], 0, scalar_of(number)));
    }

    std::array<zm_tensor, Count> tensors_;
    std::array<std::complex<double>, Count> numbers_; ///< room for any dtype
};

template <class... Arguments> constexpr std::size_t count_kernel_inputs() {
    static_assert(how_many<is_reduction, Arguments...> + how_many<is_options, Arguments...> == 0,
                  "only into() may follow the inputs of a kernel or a plan");
    return count_inputs<Arguments...>();
}

} // namespace detail

/// Compiled once, and run on any shapes by any number of threads. A copy shares the kernel.
class kernel {
  public:
    /// From a text: `kernel("a*x + 1", {{"a", ZM_F64, ZM_PARAM_WEAK}, {"x", ZM_F32}})`.
    kernel(const std::string &text, const std::vector<param> &params,
           const zm_options &options = {}) {
        const std::vector<zm_param> list(params.begin(), params.end());
        zm_kernel *raw = nullptr;
        check(zm_compile_text(&raw, text.c_str(), list.data(), detail::count_of(list), &options));
        raw_.reset(raw, zm_kernel_free);
    }

    /// From a formula, which is called once. For several outputs it returns a tuple of values.
    template <class Formula, std::size_t Count,
              detail::when<!std::is_convertible_v<Formula, std::string>> = 0>
    kernel(Formula &&formula, const param (&params)[Count], const zm_options &options = {}) {
        zm_graph *building = nullptr;
        check(zm_graph_create(&building));
        const std::unique_ptr<zm_graph, void (*)(zm_graph *)> owner(building, zm_graph_free);
        const detail::graph_scope scope(building);
        std::array<zm_value, Count> inputs{};
        for (std::size_t k = 0; k < Count; k++)
            inputs[k] = detail::declare(params[k]);
        const std::vector<zm_value> results = detail::results_of(
            detail::trace(formula, inputs.data(), std::make_index_sequence<Count>()));
        zm_kernel *raw = nullptr;
        check(zm_compile(&raw, building, results.data(), detail::count_of(results), &options));
        raw_.reset(raw, zm_kernel_free);
    }

    /// From a function that `zipmap compile` printed. As a template, it skips generic lambdas.
    template <class Status>
    explicit kernel(Status (*create)(zm_kernel **, const zm_options *),
                    const zm_options &options = {}) {
        zm_kernel *raw = nullptr;
        check(create(&raw, &options));
        raw_.reset(raw, zm_kernel_free);
    }

    /// Takes over a kernel that the C library gave, which the caller then does not free.
    static kernel adopt(zm_kernel *raw) {
        kernel owner;
        owner.raw_.reset(raw, zm_kernel_free);
        return owner;
    }

    /// Runs on the inputs, and returns the first output. For several outputs, add into(). A number
    /// is converted to its input's dtype, which must hold it exactly unless it is a float.
    template <class... Arguments> tensor operator()(const Arguments &...arguments) const {
        constexpr std::size_t count = detail::count_kernel_inputs<Arguments...>();
        const detail::kernel_inputs<count> inputs(get(), arguments...);
        return detail::run_into(detail::setting<detail::is_outputs>(arguments..., outputs<1>{}),
                                [&](zm_tensor *targets, int n_targets) {
                                    return zm_run(get(), inputs.data(), detail::count_of(inputs),
                                                  targets, n_targets);
                                });
    }

    std::string explain() const {
        return detail::printed([&](std::FILE *stream) { return zm_kernel_explain(get(), stream); });
    }

    /// Lends the kernel to the C library.
    const zm_kernel *get() const noexcept { return raw_.get(); }

  private:
    kernel() = default;

    std::shared_ptr<zm_kernel> raw_;
};

/// A kernel fixed to shapes and strides, for one thread at a time. It can be moved.
class plan {
  public:
    /// Plans the call `source(arguments...)`, whose memory is not looked at or kept. Without
    /// into(), the outputs are row-major. The kernel need not outlive the plan.
    template <class... Arguments>
    explicit plan(const kernel &source, const Arguments &...arguments)
        : n_inputs_(zm_kernel_input_count(source.get())),
          n_outputs_(zm_kernel_output_count(source.get())) {
        constexpr std::size_t count = detail::count_kernel_inputs<Arguments...>();
        const detail::kernel_inputs<count> inputs(source.get(), arguments...);
        const auto targets =
            detail::setting<detail::is_outputs>(arguments..., outputs<0>{}).targets;
        zm_plan *raw = nullptr;
        check(zm_plan_create(&raw, source.get(), inputs.data(), detail::count_of(inputs),
                             targets.empty() ? nullptr : targets.data(),
                             targets.empty() ? n_outputs_ : detail::count_of(targets), 0));
        raw_.reset(raw);
    }

    /// Runs on one pointer for each input and output, to memory that is laid out as planned.
    // NOLINTNEXTLINE(readability-make-member-function-const): a run changes the plan
    void run(std::initializer_list<const void *> inputs, std::initializer_list<void *> targets) {
        if (detail::count_of(inputs) != n_inputs_ || detail::count_of(targets) != n_outputs_)
            throw error(ZM_ERROR_ARGUMENT, "a plan needs one pointer for each input and output");
        check(zm_plan_run(get(), inputs.begin(), targets.begin()));
    }

    std::string explain() const {
        return detail::printed([&](std::FILE *stream) { return zm_plan_explain(get(), stream); });
    }

    /// Lends the plan to the C library, as for a run in parts.
    zm_plan *get() const noexcept { return raw_.get(); }

  private:
    struct deleter {
        void operator()(zm_plan *raw) const noexcept { zm_plan_free(raw); }
    };

    std::unique_ptr<zm_plan, deleter> raw_;
    int n_inputs_, n_outputs_;
};

} // namespace zm

#endif
