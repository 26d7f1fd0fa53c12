#pragma once

#include <memory>

namespace tfidf {

template <auto release>
struct Releaser {
  template <class T>
  void operator()(T* object) const {
    release(object);
  }
};

/// Owns an object of a C library, which the function `release` frees.
template <class T, auto release>
using Handle = std::unique_ptr<T, Releaser<release>>;

}  // namespace tfidf
