#pragma once

#include <unicode/utypes.h>

#include <new>
#include <string_view>

#include "support/error.hpp"

namespace tfidf {

inline void check_icu(UErrorCode status, std::string_view action) {
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  if (U_FAILURE(status)) {
    fail("ICU could not {} ({}); reinstall ICU with its full data", action, u_errorName(status));
  }
}

}  // namespace tfidf
