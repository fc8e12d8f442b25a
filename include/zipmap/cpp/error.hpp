/// Errors as exceptions, and the way that an exception gets past the C library.
#ifndef ZIPMAP_CPP_ERROR_HPP
#define ZIPMAP_CPP_ERROR_HPP

#include <atomic>
#include <exception>
#include <stdexcept>

#include "../base.h"

namespace zm {

/// A failed call. what() is the library's message.
class error : public std::runtime_error {
  public:
    error(zm_status code, const char *message) : std::runtime_error(message), status_(code) {}
    zm_status status() const noexcept { return status_; }

  private:
    zm_status status_;
};

/// Throws if a call of the C library failed.
inline void check(zm_status status) {
    if (status != ZM_OK)
        throw error(status, zm_last_error());
}

namespace detail {

/// Keeps the first exception of a callback, on any thread, until the C library has returned.
class exception_trap {
  public:
    /// Runs `work`, unless something has thrown already. Returns whether it ran to its end.
    template <class Work> bool run(const Work &work) noexcept {
        if (caught_.load(std::memory_order_relaxed))
            return false;
        try {
            work();
            return true;
        } catch (...) {
            if (!caught_.exchange(true))
                first_ = std::current_exception();
            return false;
        }
    }

    void rethrow() const {
        if (first_)
            std::rethrow_exception(first_);
    }

  private:
    std::atomic<bool> caught_{false};
    std::exception_ptr first_;
};

} // namespace detail
} // namespace zm

#endif
