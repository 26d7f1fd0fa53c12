// Make every NumPy array here. pybind11 before 2.12, which Debian 12 has, reads the size of an item
// from the wrong place under NumPy 2. So nothing may call `itemsize()` or `nbytes()`, or use a
// constructor that works out the strides by itself.
#pragma once

#include <pybind11/numpy.h>

#include <bit>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "support/storage/pages.hpp"

namespace tfidf::python {

/// An array of one dimension. It copies `data`, unless there is an `owner` to keep that alive.
/// Without `data`, the values are left for the caller to set.
template <class T>
pybind11::array_t<T> make_array(std::size_t count, const void* data = nullptr,
                                pybind11::handle owner = {}) {
  return pybind11::array_t<T>({count}, {sizeof(T)}, static_cast<const T*>(data), owner);
}

/// Memory for a large array, which NumPy then takes over. NumPy's own has huge pages. They save 3%
/// at best, and cost up to 70% in a virtual machine that has to fetch them from its host.
class GrowingArray {
 public:
  /// Appends so many zeros, and returns them.
  template <class T>
  std::span<T> extend(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    pages_.grow(std::bit_ceil(size_ + bytes));
    pages_.populate(size_, bytes);
    return {reinterpret_cast<T*>(pages_.data() + std::exchange(size_, size_ + bytes)), count};
  }

  /// Call it once.
  template <class T>
  pybind11::array_t<T> to_python() {
    auto pages = std::make_unique<Pages>(std::move(pages_));
    const pybind11::capsule owner(pages.get(),
                                  [](void* owned) { delete static_cast<Pages*>(owned); });
    return make_array<T>(size_ / sizeof(T), pages.release()->data(), owner);
  }

 private:
  Pages pages_{1};
  std::size_t size_ = 0;
};

}  // namespace tfidf::python
