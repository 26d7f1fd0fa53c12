#pragma once

#include "helpers/catch.hpp"
#include "input/reading.hpp"

namespace tfidf::testing {

/// Reads the bytes in small batches and in large ones, which must agree.
inline Reading read_both_ways(std::string_view bytes, const InputOptions& options) {
  Reading reading = read_bytes(bytes, options);
  CHECK(read_bytes(bytes, options, {1, usual_limits.record_bytes}) == reading);
  return reading;
}

/// `warning` is a part of the warnings expected. If it is empty there must be none.
inline void check_reads(std::string_view bytes, const InputOptions& options,
                        const Strings& documents, const std::string& warning = "") {
  INFO(bytes.substr(0, 200));
  const Reading reading = read_both_ways(bytes, options);
  CHECK_THAT(reading.failure, Catch::Matchers::Equals(""));
  CHECK(reading.documents == documents);
  CHECK_THAT(reading.warnings, contains(warning));
  CHECK(reading.warnings.empty() == warning.empty());
}

inline void check_fails(std::string_view bytes, const InputOptions& options,
                        const std::string& failure) {
  INFO(bytes.substr(0, 200));
  CHECK_THAT(read_both_ways(bytes, options).failure, contains(failure));
}

}  // namespace tfidf::testing
