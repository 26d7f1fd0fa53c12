#include "analyses/patterns/shape_memo.hpp"

#include <cstring>

#include "support/size.hpp"

namespace tfidf {
namespace {

/// Longer lines seldom share a shape.
constexpr std::size_t longest_memo_text = 8 * kibibyte;

/// So much stays in the processor's cache, and more would find few more lines.
constexpr std::size_t most_memo_bytes = 256 * kibibyte;

/// Both sides are padded.
void copy_with_zeros_for_digits(std::string_view text, char* into) {
  using Block = unsigned char __attribute__((vector_size(16)));
  for (std::size_t start = 0; start < text.size(); start += padding) {
    for (std::size_t at = 0; at < padding; at += sizeof(Block)) {
      Block block;
      std::memcpy(&block, text.data() + start + at, sizeof block);
      const Block value = block - '0';
      block -= value & reinterpret_cast<Block>(value <= 9);
      std::memcpy(into + start + at, &block, sizeof block);
    }
  }
}

}  // namespace

std::optional<std::uint32_t> ShapeMemo::find(std::string_view text, std::string_view tag) {
  current_ = nullptr;
  if (text.size() > longest_memo_text) return std::nullopt;
  if (shapes_.memory() + memories_.bytes() + places_.bytes() > most_memo_bytes) clear();
  text_ = text;
  char* const shape = shape_.room(longest_memo_text + padding);
  copy_with_zeros_for_digits(text, shape);
  const std::size_t size = text.size() + tag.copy(shape + text.size(), tag.size());
  const std::uint32_t id = shapes_.intern(Key::from_padded({shape, size}));
  if (id == memories_.size()) memories_.push_back({});
  current_ = &memories_[id];
  return current_->number;
}

std::span<const std::string_view> ShapeMemo::values() {
  values_.clear();
  for (const auto [start, size] :
       std::span(places_).subspan(current_->first_place, current_->place_count)) {
    values_.push_back(text_.substr(start, size));
  }
  return values_;
}

void ShapeMemo::remember(std::uint32_t number, std::span<const std::string_view> values) {
  if (current_ == nullptr) return;
  *current_ = {number, static_cast<std::uint32_t>(places_.size()),
               static_cast<std::uint32_t>(values.size())};
  for (const std::string_view value : values) {
    places_.push_back({static_cast<std::uint16_t>(value.empty() ? 0 : value.data() - text_.data()),
                       static_cast<std::uint16_t>(value.size())});
  }
}

void ShapeMemo::clear() {
  shapes_.clear();
  memories_.clear();
  places_.clear();
}

}  // namespace tfidf
