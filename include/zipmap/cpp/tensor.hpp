/// Tensors that release themselves, and views of the caller's memory.
#ifndef ZIPMAP_CPP_TENSOR_HPP
#define ZIPMAP_CPP_TENSOR_HPP

#include <optional>
#include <utility>

#include "../zipmap.h"
#include "error.hpp"
#include "types.hpp"

namespace zm {

/// A zm_tensor that holds a reference to its storage. A copy shares the elements, as a copied
/// pointer does, so const protects the layout and not the elements; clone() copies those.
class tensor {
  public:
    /// No tensor yet. As an output, it is allocated by the run.
    tensor() = default;

    /// New row-major memory. zm_fill_none() saves the cost of filling it.
    tensor(zm_dtype type, const dims &lengths, const zm_fill &with = zm_fill_zero()) {
        check(zm_tensor_create_filled(&raw_, type, lengths.rank(), lengths.get(), with, nullptr));
    }

    /// Takes over a tensor that the C library gave, which the caller then does not release.
    static tensor adopt(const zm_tensor &raw) noexcept {
        tensor owner;
        owner.raw_ = raw;
        return owner;
    }

    tensor(const tensor &other) noexcept : raw_(other.raw_) { zm_storage_retain(raw_.storage); }
    tensor(tensor &&other) noexcept : raw_(other.release()) {}
    /// Only for a variable: `x.slice(0, 0, 2) = y` would copy no element. See copy_from.
    tensor &operator=(tensor other) &noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~tensor() { zm_tensor_release(&raw_); }

    /// For the C library: get() lends the tensor, and release() gives it up.
    const zm_tensor *get() const noexcept { return &raw_; }
    [[nodiscard]] zm_tensor release() noexcept { return std::exchange(raw_, zm_tensor{}); }

    zm_dtype dtype() const noexcept { return raw_.dtype; }
    int rank() const noexcept { return raw_.rank; }
    std::int64_t size() const noexcept { return zm_tensor_count(&raw_); }
    std::vector<std::int64_t> shape() const { return {raw_.shape, raw_.shape + rank()}; }
    std::vector<std::int64_t> strides() const { return {raw_.strides, raw_.strides + rank()}; }
    bool is_contiguous() const noexcept { return zm_tensor_is_contiguous(&raw_); }
    bool is_read_only() const noexcept { return (raw_.flags & ZM_TENSOR_READ_ONLY) != 0; }

    /// Where index 0 of every axis is, with no check. A plan runs on these.
    void *data() const noexcept { return raw_.data; }

    /// The elements of a contiguous tensor of `T`, which must be const if the tensor is read-only.
    template <class T> T *data() const { return elements<T>(raw_); }

    /// One element, with the same rules for `T`. The tensor may have any strides.
    template <class T> T &at(const dims &index) const {
        if (index.rank() != rank())
            throw error(ZM_ERROR_ARGUMENT, "an index needs one entry for each axis");
        std::int64_t offset = 0;
        check(zm_tensor_offset(&offset, &raw_, index.get()));
        zm_tensor first = raw_;
        first.rank = 0;
        return elements<T>(first)[offset];
    }

    /// The only element, cast to `T`.
    template <class T> T item() const {
        if (size() != 1)
            throw error(ZM_ERROR_SHAPE, "item() needs a tensor of one element");
        T element{};
        reshape({}).copy_to(&element);
        return element;
    }

    /// All the elements in row-major order, cast to `T`.
    template <class T> std::vector<T> to_vector() const {
        if constexpr (std::is_same_v<T, bool>) { // std::vector<bool> packs its bits
            const auto bytes = convert(ZM_BOOL).to_vector<std::uint8_t>();
            return {bytes.begin(), bytes.end()};
        } else {
            std::vector<T> all(static_cast<std::size_t>(size()));
            copy_to(all.data());
            return all;
        }
    }

    // Views, as in <zipmap/view.h>.
    [[nodiscard]] tensor reshape(const dims &lengths) const {
        return derive(zm_tensor_reshape, lengths.rank(), lengths.get());
    }
    [[nodiscard]] tensor broadcast_to(const dims &lengths) const {
        return derive(zm_tensor_broadcast, lengths.rank(), lengths.get());
    }
    [[nodiscard]] tensor squeeze(axes which = {}) const { return derive(zm_tensor_squeeze, which); }
    [[nodiscard]] tensor unsqueeze(int axis) const { return derive(zm_tensor_unsqueeze, axis); }
    [[nodiscard]] tensor flip(axes which = {}) const { return derive(zm_tensor_flip, which); }
    [[nodiscard]] tensor reinterpret(zm_dtype type) const {
        return derive(zm_tensor_reinterpret, type);
    }

    /// The parts of a complex tensor.
    [[nodiscard]] tensor real() const { return derive(zm_tensor_real); }
    [[nodiscard]] tensor imag() const { return derive(zm_tensor_imag); }

    /// The axes in this order, or reversed.
    [[nodiscard]] tensor transpose(axes order = {}) const {
        const zm_axes list = order;
        if (list.count != 0 && list.count != rank())
            throw error(ZM_ERROR_SHAPE, "a transpose needs one entry for each axis");
        return derive(zm_tensor_permute, list.count != 0 ? list.axis : nullptr);
    }

    /// Python's `start:stop:step` along one axis. `{}` leaves a bound out.
    [[nodiscard]] tensor slice(int axis, std::optional<std::int64_t> start,
                               std::optional<std::int64_t> stop, std::int64_t step = 1) const {
        return derive(zm_tensor_slice, axis, start.value_or(step < 0 ? INT64_MAX : INT64_MIN),
                      stop.value_or(step < 0 ? INT64_MIN : INT64_MAX), step);
    }

    // Copies and fills, as in <zipmap/copy.h> and <zipmap/fill.h>.
    [[nodiscard]] tensor clone() const { return derive(zm_tensor_clone, nullptr); }
    [[nodiscard]] tensor convert(zm_dtype type) const {
        return derive(zm_tensor_convert, type, nullptr);
    }
    void copy_from(const tensor &source) { check(zm_tensor_copy(&raw_, &source.raw_, nullptr)); }
    void fill(const zm_fill &with) const { check(zm_tensor_fill(&raw_, with, nullptr)); }

  private:
    template <class Function, class... Arguments>
    tensor derive(Function *function, Arguments... arguments) const {
        tensor result;
        check(function(&result.raw_, &raw_, arguments...));
        return result;
    }

    template <class T> static T *elements(const zm_tensor &raw) {
        zm_span span{};
        check(zm_tensor_as_span(&span, &raw, detail::required_dtype<T>()));
        if (!std::is_const_v<T> && (raw.flags & ZM_TENSOR_READ_ONLY) != 0)
            throw error(ZM_ERROR_ARGUMENT, "the tensor is read-only: ask for a const type");
        return static_cast<T *>(span.data);
    }

    template <class T> void copy_to(T *target) const {
        zm_tensor raw{};
        check(
            zm_tensor_wrap(&raw, target, detail::required_dtype<T>(), rank(), raw_.shape, nullptr));
        check(zm_tensor_copy(&raw, &raw_, nullptr));
    }

    zm_tensor raw_{};
};

namespace detail {

template <class T>
zm_tensor wrap(T *data, int rank, const std::int64_t *shape, const std::int64_t *strides) {
    zm_tensor raw{};
    check(zm_tensor_wrap(&raw, const_cast<std::remove_const_t<T> *>(data), required_dtype<T>(),
                         rank, shape, strides));
    if constexpr (std::is_const_v<T>)
        raw.flags = ZM_TENSOR_READ_ONLY;
    return raw;
}

/// Each inner axis of a C array, as in `float[2][3]`, is an axis of the tensor.
template <class Item, std::size_t... Inner>
zm_tensor wrap_items(Item *items, std::size_t count, std::index_sequence<Inner...> /*axes*/) {
    const std::int64_t shape[] = {static_cast<std::int64_t>(count), std::extent_v<Item, Inner>...};
    return wrap(reinterpret_cast<std::remove_all_extents_t<Item> *>(items), count_of(shape), shape,
                nullptr);
}

/// Describes a tensor, a container or one variable, and takes no reference.
template <class T> zm_tensor borrow(T &source) {
    using plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<plain, tensor>) {
        return *source.get();
    } else if constexpr (std::is_same_v<plain, zm_tensor>) {
        return source;
    } else if constexpr (is_container<T>) {
        return wrap_items(std::data(source), std::size(source),
                          std::make_index_sequence<std::rank_v<item_of<T>>>());
    } else {
        static_assert(dtype_of<plain> != ZM_DTYPE_INVALID,
                      "this is no tensor, contiguous container or number; "
                      "for a pointer, write zm::view(pointer, shape)");
        return wrap(&source, 0, nullptr, nullptr);
    }
}

} // namespace detail

// Views of the caller's memory, which must outlive them. Const elements give a read-only tensor.

/// All of a std::vector, a C array, any other contiguous container, or a zm_tensor.
template <class Source> tensor view(Source &source) {
    const zm_tensor borrowed = detail::borrow(source);
    zm_tensor raw{};
    check(zm_tensor_view(&raw, &borrowed));
    return tensor::adopt(raw);
}

/// A container in a shape with as many elements. One length may be -1, for what is left.
template <class Container, detail::when<detail::is_container<Container>> = 0>
tensor view(Container &container, const dims &shape) {
    return zm::view(container).reshape(shape);
}

/// Row-major elements at a pointer. Taking it by reference leaves an array to the overload above.
template <class Pointer, detail::when<std::is_pointer_v<Pointer>> = 0>
tensor view(const Pointer &data, const dims &shape) {
    return tensor::adopt(detail::wrap(data, shape.rank(), shape.get(), nullptr));
}

/// Elements at a pointer, with strides that count elements.
template <class T> tensor view(T *data, const dims &shape, const dims &strides) {
    if (strides.rank() != shape.rank())
        throw error(ZM_ERROR_SHAPE, "a view needs one stride for each axis");
    return tensor::adopt(detail::wrap(data, shape.rank(), shape.get(), strides.get()));
}

} // namespace zm

#endif
