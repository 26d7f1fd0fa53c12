#include "analyses/patterns/line_values.hpp"

#include <algorithm>

#include "support/size.hpp"

namespace tfidf {
namespace {

/// Where a template's constant part next stands in a masked line. If a variable stands for nothing
/// in this line, the parts around it may share punctuation, so the result can lie before `from`.
std::size_t find_constant(std::string_view line, std::string_view part, std::size_t from) {
  const auto splits_word = [&](std::size_t at) {
    return at > 0 && at < line.size() && is_word_byte(line[at - 1]) && is_word_byte(line[at]);
  };
  for (std::size_t at = line.find(part, from); at != std::string_view::npos;
       at = line.find(part, at + 1)) {
    if (!splits_word(at) && !splits_word(at + part.size())) return at;
  }
  const std::size_t shared = line.rfind(part, from);
  return shared != std::string_view::npos && shared + part.size() >= from ? shared : line.size();
}

}  // namespace

const std::vector<LineValues::Cover>& LineValues::covers_of(const SortedLine& line) {
  if (const auto known = covers_.find(line.entry); known != covers_.end()) return known->second;
  if (cached_bytes_ > 2 * mebibyte) {
    covers_.clear();
    cached_bytes_ = 0;
  }
  const std::vector<std::string> parts = template_of_(line.kind).constant_parts();
  std::string masked(finder_.first_line(line.entry).masked_line);
  std::erase(masked, kept_mark);
  std::vector<Cover>& covers = covers_[line.entry];
  std::size_t at = std::min(parts.front().size(), masked.size());
  std::size_t counted_to = 0;
  std::size_t variables = 0;
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const std::string& part = parts[index];
    const std::size_t found = index + 1 == parts.size()
                                  ? masked.size() - std::min(part.size(), masked.size())
                                  : find_constant(masked, part, at);
    for (; counted_to < at; ++counted_to) variables += masked[counted_to] == variable_mark ? 1 : 0;
    covers.push_back({masked.substr(at, std::max(found, at) - at), variables});
    at = std::clamp(found + part.size(), at, masked.size());
  }
  cached_bytes_ += (covers.size() + 2) * sizeof(Cover) + masked.size();
  return covers;
}

std::span<std::string> LineValues::of(const SortedLine& line) {
  const std::vector<Cover>& covers = covers_of(line);
  own_values_.clear();
  for (Unpacker in(line.values); !in.done();) own_values_.push_back(in.string());
  if (values_.size() < covers.size()) values_.resize(covers.size());
  for (std::size_t position = 0; position < covers.size(); ++position) {
    std::string& value = values_[position];
    value.clear();
    std::size_t next = covers[position].variables_before;
    for (const char byte : covers[position].masked) {
      if (byte == variable_mark) {
        value += own_values_[next++];
      } else {
        value += byte;
      }
    }
  }
  return {values_.data(), covers.size()};
}

}  // namespace tfidf
