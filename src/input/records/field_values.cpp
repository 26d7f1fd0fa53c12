#include "input/records/field_values.hpp"

#include <algorithm>
#include <array>

namespace tfidf {

FieldValues::FieldValues(ParserOutput& output)
    : output_(output),
      fields_(output.plan().fields),
      built_(output.values()),
      values_(fields_.size()),
      text_count_(std::max<std::size_t>(output.plan().options.fields.size(), 1)),
      requested_(std::ranges::count(fields_, Field::Role::requested, &Field::role)),
      tested_(fields_.back().role == Field::Role::tested ? fields_.size() : 0),
      record_{.fields = requested_} {}

void FieldValues::emit(bool marked, std::string_view default_id) {
  static constexpr std::array<char, padding> nothing{};
  if (text_count_ > 1) join_texts();
  Value& text = values_[0];
  const bool has_text = text.present;
  if (!has_text || text.size == 0) text = {true, nothing.data(), 0, 0};
  record_.blank = is_blank_text(view(text));
  // The default id may hold markers too. That is rare, so a copy is cheap enough.
  std::string unmarked_id;
  if (marked) {
    unmark(text);
    for (std::size_t index = text_count_; index < values_.size(); ++index) {
      if (tested_.empty() || tested_[index].version == 0) unmark(values_[index]);
    }
    unmarked_id = default_id;
    std::replace(unmarked_id.begin(), unmarked_id.end(), ParserOutput::invalid_marker, ' ');
    default_id = unmarked_id;
  }
  record_.text = view(text);
  std::size_t index = text_count_;
  if (index < values_.size() && fields_[index].role == Field::Role::id) {
    default_id = values_[index].present ? view(values_[index]) : std::string_view();
    ++index;
  }
  record_.id.reset();
  if (!default_id.empty()) record_.id = default_id;
  for (auto& field : requested_) {
    const Value& value = values_[index++];
    field.reset();
    if (value.present) field = view(value);
  }
  if (!tested_.empty()) gather_tested();
  if (output_.add(record_, tested_) && !has_text) ++output_.counts().without_text;
}

void FieldValues::emit_broken(std::string_view cause) {
  gather_tested();
  output_.add_broken(cause, tested_);
}

void FieldValues::gather_tested() {
  for (std::size_t index = text_count_; index < tested_.size(); ++index) {
    tested_[index].text.reset();
    if (values_[index].present) tested_[index].text = view(values_[index]);
  }
}

void FieldValues::append_copy(Value& to, const Value& from) {
  built_.reserve(built_.size() + from.size);  // first, because `from` may lie in it
  built_.append(view(from));
  to.size += from.size;
}

void FieldValues::join_texts() {
  Value joined{false, nullptr, built_.size(), 0};
  for (const Value& text : std::span(values_).first(text_count_)) {
    joined.present = joined.present || text.present;
    if (!text.present || text.size == 0) continue;
    if (joined.size > 0) append_copy(joined, {true, "\n", 0, 1});
    append_copy(joined, text);
  }
  values_[0] = joined;
}

void FieldValues::unmark(Value& value) {
  if (!value.present || value.size == 0 ||
      view(value).find(ParserOutput::invalid_marker) == not_found)
    return;
  Value copy{true, nullptr, built_.size(), 0};
  append_copy(copy, value);
  std::replace(built_.data() + copy.offset, built_.end(), ParserOutput::invalid_marker, ' ');
  value = copy;
}

}  // namespace tfidf
