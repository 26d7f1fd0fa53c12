#include "output/listings/presentation.hpp"

#include <cstdint>
#include <utility>
#include <variant>

namespace tfidf {

GroupHeading GroupHeading::of_document(const ListingValue& id) {
  const auto* number = std::get_if<std::uint64_t>(&id);
  return {number != nullptr ? "Document " + std::to_string(*number)
                            : Passage::of(text_in(id)).text};
}

void GroupHeading::add_field(std::string_view name, std::string_view value) {
  note.append(note.empty() ? "" : " · ").append(name).append(": ").append(Passage::of(value).text);
  note = Passage::of(note).text;
}

Presentation presentation_of(const Listing& listing) {
  Presentation presentation = listing.present ? listing.present() : Presentation();
  for (std::size_t index = 0; index < listing.columns.size(); ++index) {
    const bool is_score = listing.columns[index].kind == ListingColumn::Kind::score;
    if (is_score && presentation.bars.empty()) presentation.bars.push_back(index);
  }
  return presentation;
}

double number_in(const ListingValue& value) {
  if (const auto* integer = std::get_if<std::uint64_t>(&value))
    return static_cast<double>(*integer);
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? *number : 0;
}

std::string_view text_in(const ListingValue& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  return text != nullptr ? *text : std::string_view();
}

bool GroupBreaks::starts_group(ListingRow row) {
  bool starts = !std::exchange(has_begun_, true);
  for (std::size_t index = 0; index < key_.size(); ++index) {
    const ListingValue& value = row[presentation_.group_columns[index]];
    auto& [text, number] = key_[index];
    if (text_in(value) == text && number_in(value) == number) continue;
    text = text_in(value);
    number = number_in(value);
    starts = true;
  }
  return starts;
}

}  // namespace tfidf
