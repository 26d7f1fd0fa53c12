#include "analyses/patterns/kind_text.hpp"

#include <algorithm>
#include <utility>

#include "support/storage/buffer.hpp"
#include "support/text.hpp"
#include "text/logs/control_codes.hpp"

namespace tfidf {
namespace {

constexpr std::size_t longest_shown_value = 300;
constexpr std::size_t longest_shown_values = 4000;

/// Puts the text on one line, with single spaces.
std::string squeezed(std::string_view text) {
  std::string line;
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) > ' ') {
      line += byte;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

}  // namespace

std::string shortened(std::string_view text, std::size_t bytes) {
  return std::string(utf8_prefix(text, bytes)).append(text.size() > bytes ? "…" : "");
}

std::string uncoloured(std::string_view text) {
  const std::string padded = std::string(text).append(padding, ' ');
  std::string cleaned;
  return std::string(without_control_codes({padded.data(), text.size()}, cleaned));
}

void KindText::take_first(std::span<const std::string> values, TimeReader& times) {
  std::size_t bytes = 0;
  for (const std::string& value : values) {
    const std::size_t room = bytes < longest_shown_values ? longest_shown_value : 0;
    variables_.push_back({squeezed(shortened(value, room))});
    bytes += variables_.back().first_value.size();
  }
  stamp_ = stamp_in_first_line(times);
  std::size_t start = 0;
  for (std::size_t index = 0; index < variables_.size(); ++index) {
    start += parts_[index].size();
    const std::string_view value = variables_[index].first_value;
    if (start >= stamp_.begin && start < stamp_.end && stamp_.end < start + value.size()) {
      variables_[index].stamp_chunks = std::ranges::count(value.substr(0, stamp_.end - start), ' ');
    }
    start += value.size();
  }
}

void KindText::add(std::span<std::string> values, TimeReader& times) {
  if (lines_++ == 0) take_first(values, times);
  for (std::size_t index = 0; index < values.size(); ++index) {
    Variable& variable = variables_[index];
    std::string& value = values[index];
    std::size_t stamp_end = 0;
    for (std::size_t chunk = 0; chunk < variable.stamp_chunks; ++chunk) {
      stamp_end = value.find_first_not_of(" \t", value.find_first_of(" \t", stamp_end));
    }
    value.erase(0, stamp_end);
    if (lines_ == 1) variable.first_hash = hash_words(value);
    variable.varies = variable.varies || hash_words(value) != variable.first_hash;
  }
}

TextSpan KindText::stamp_in_first_line(TimeReader& times) const {
  std::string line = parts_.front();
  for (std::size_t index = 0; index < variables_.size(); ++index) {
    line.append(variables_[index].first_value).append(parts_[index + 1]);
  }
  const std::size_t size = line.size();
  line.append(padding, '\0');
  const Stamp stamp = times.find_in_head({line.data(), size});
  if (!stamp.time) return {0, 0};
  std::size_t begin = stamp.text.data() - line.data();
  std::size_t end = begin + stamp.text.size();
  if (begin > 0 && line[begin - 1] == '[' && line[end] == ']') {
    --begin;
    ++end;
  }
  if (begin > 0 && line[begin - 1] != ' ') return {0, 0};
  end = std::min(line.find_first_not_of(' ', end), size);
  if (line.compare(end, 2, "- ") == 0) end += 2;
  return end < size ? TextSpan{begin, end} : TextSpan{0, 0};
}

std::vector<Passage> KindText::finish(std::uint64_t count) {
  variables_.resize(parts_.size() - 1);
  std::size_t offset = 0;
  const auto without_stamp = [&](std::string_view piece) {
    const auto inside = [&](std::size_t at) {
      return std::clamp(at, offset, offset + piece.size()) - offset;
    };
    std::string rest =
        std::string(piece.substr(0, inside(stamp_.begin))).append(piece.substr(inside(stamp_.end)));
    offset += piece.size();
    return rest;
  };
  std::vector<Passage> lines(1);
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    for (const char byte : without_stamp(parts_[index])) {
      if (byte == '\n') {
        lines.emplace_back();
      } else {
        lines.back().text += byte;
      }
    }
    if (index == variables_.size()) break;
    Variable& variable = variables_[index];
    const std::string value = without_stamp(variable.first_value);
    const bool is_stamp = value.empty() && !variable.first_value.empty();
    variable.is_shown = !is_stamp && (variable.varies || lines_ < count);
    Passage& line = lines.back();
    if (variable.is_shown)
      line.marks.push_back({line.text.size(), line.text.size() + variable_spelling.size()});
    line.text += variable.is_shown ? variable_spelling : value;
  }
  for (Passage& line : lines) {
    // A long line keeps its start, and not the part with the most marks.
    const std::size_t kept = utf8_prefix(line.text, Passage::most_characters).size();
    line.text = shortened(line.text, Passage::most_characters);
    std::erase_if(line.marks, [&](const TextSpan& mark) { return mark.end > kept; });
  }
  return lines;
}

std::string KindText::label_of(std::size_t index) const {
  if (!variables_[index].is_shown) return {};
  constexpr std::size_t longest = 24;
  std::string before = squeezed(parts_[index]);
  if (before.size() > longest) {
    before = "…" + before.substr(utf8_prefix(before, before.size() - longest).size());
  }
  return before.append(variable_spelling);
}

}  // namespace tfidf
