// Make every NumPy array here. pybind11 before 2.12, which Debian 12 has, reads the size of an item
// from the wrong place under NumPy 2. So nothing may call `itemsize()` or `nbytes()`, or use a
// constructor that works out the strides by itself.
#pragma once

#include <pybind11/numpy.h>

#include <cstddef>

namespace tfidf::python {

/// An array of one dimension. It copies `data`, unless there is an `owner` to keep that alive.
/// Without `data`, the values are left for the caller to set.
template <class T>
pybind11::array_t<T> make_array(std::size_t count, const void* data = nullptr,
                                pybind11::handle owner = {}) {
  return pybind11::array_t<T>({count}, {sizeof(T)}, static_cast<const T*>(data), owner);
}

}  // namespace tfidf::python
