// Finds what each `<*>` of a kind's template stands for in one of its lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "analyses/patterns/kind_finder.hpp"

namespace tfidf {

class LineValues {
 public:
  /// `template_of` gives the template of a kind by its index. The finder has `LineDetail::values`.
  LineValues(KindFinder& finder, std::function<LineTemplate(std::uint64_t)> template_of)
      : finder_(finder), template_of_(std::move(template_of)) {}

  /// One for each `<*>`. They last until the next call.
  std::span<std::string> of(const SortedLine& line);

 private:
  /// The part of a masked line that one `<*>` covers. It may hold words as well as variables.
  struct Cover {
    std::string masked;
    std::size_t variables_before = 0;
  };

  const std::vector<Cover>& covers_of(const SortedLine& line);

  KindFinder& finder_;
  std::function<LineTemplate(std::uint64_t)> template_of_;
  std::unordered_map<std::uint64_t, std::vector<Cover>> covers_;  ///< a cache, by entry
  std::size_t cached_bytes_ = 0;
  std::vector<std::string_view> own_values_;
  std::vector<std::string> values_;
};

}  // namespace tfidf
