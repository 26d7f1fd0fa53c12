// The text by which a table or report shows a kind.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyses/patterns/line_template.hpp"
#include "output/cells/passage.hpp"
#include "times/time_reader.hpp"

namespace tfidf {

/// Watches the values of a kind's lines, to put those that never vary into its template.
class KindText {
 public:
  explicit KindText(const LineTemplate& line_template) : parts_(line_template.constant_parts()) {}

  /// Takes the values of one line. It removes the time stamp from one that goes on after it.
  void add(std::span<std::string> values, TimeReader& times);

  /// One passage for each line of the template. The time stamp is left out, since the times are
  /// shown beside it. Unless all the kind's `count` lines were added, any value may vary.
  std::vector<Passage> finish(std::uint64_t count);

  /// After `finish`: the `<*>` at an index with the text before it, or nothing if it is not shown.
  std::string label_of(std::size_t index) const;

 private:
  struct Variable {
    std::string first_value;  ///< its start
    std::uint64_t first_hash = 0;
    std::size_t stamp_chunks = 0;  ///< how many of its parts between spaces are the stamp
    bool varies = false;
    bool is_shown = false;
  };

  void take_first(std::span<const std::string> values, TimeReader& times);
  TextSpan stamp_in_first_line(TimeReader& times) const;

  std::vector<std::string> parts_;
  std::vector<Variable> variables_;
  TextSpan stamp_{0, 0};  ///< in the first line
  std::uint64_t lines_ = 0;
};

/// The start of a text, with `…` if it has more than `bytes`.
std::string shortened(std::string_view text, std::size_t bytes);

/// A record's text without its colour codes.
std::string uncoloured(std::string_view text);

}  // namespace tfidf
