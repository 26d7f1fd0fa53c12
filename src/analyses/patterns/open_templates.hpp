// A kind that holds names has a template for each name, and a baseline cannot keep them all. It
// keeps one *open* template instead, with its *open places*: a byte for each separator, which is
// the most words that were seen to stand in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyses/patterns/line_template.hpp"

namespace tfidf {

/// Raises each byte of `places` to that of `more`. Either may be empty.
void widen_open_places(std::string& places, std::string_view more);

/// The open places that a kind needs to take one of its templates, which may be open itself.
std::string open_places_for(const LineTemplate& kind, const LineTemplate& member,
                            std::string_view member_places);

class OpenTemplates {
 public:
  /// Does nothing once they fill about a megabyte.
  void add(const LineTemplate& open, std::string_view places);

  /// If the template is an open one with names in it, this turns them into variables. Thread-safe.
  void apply(LineTemplate& line_template) const;

 private:
  struct Open {
    std::uint64_t word_bits;  ///< rules out most templates without comparing their words
    RecordClass record_class;
    std::string words;
    std::string places;
  };

  std::vector<Open> templates_;
  std::size_t bytes_ = 0;
};

}  // namespace tfidf
