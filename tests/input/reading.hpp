// Drives a Reader from start to end, for the tests and the fuzzers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/reader.hpp"

namespace tfidf::testing {

using Strings = std::vector<std::string>;

inline constexpr ReadLimits usual_limits{64 << 10, 4 << 20, 4 << 20, 2};

struct Reading {
  /// "ID=TEXT" with the number if there is no id, then "|field=" for each requested field.
  /// The text of a blank document is "(blank)".
  Strings documents;
  std::vector<std::uint64_t> lines;
  std::string warnings;  ///< one to a line
  std::string failure;
  bool all_utf8 = true;

  bool operator==(const Reading&) const = default;
};

Reading read_all(Origin origin, const InputOptions& options = {},
                 const ReadLimits& limits = usual_limits, std::vector<FieldRequest> fields = {});

/// Reads the bytes as a stream, which messages call "input".
Reading read_bytes(std::string_view bytes, const InputOptions& options = {},
                   const ReadLimits& limits = usual_limits);

}  // namespace tfidf::testing
