#include "input/logs/log_documents.hpp"

#include <algorithm>
#include <utility>

namespace tfidf {
namespace {

bool is_time_field(const Field& field) {
  const std::vector<std::string_view> names = field.names();
  return field.role != Field::Role::text && std::ranges::find(names, "time") != names.end();
}

/// Every log has these, though no record may have a value for one.
bool is_field_of_every_log(std::string_view name) {
  return name == "time" || name == "level" || name == "text" || name == "trace";
}

}  // namespace

bool needs_log_time(const ReadPlan& plan) {
  return std::ranges::any_of(plan.fields, is_time_field);
}

LogDocuments::LogDocuments(ParserOutput& output, std::optional<std::string> stamp_above)
    : output_(output),
      plan_(output.plan()),
      values_(output),
      fields_(plan_.time_rules),
      text_count_(std::max<std::size_t>(plan_.options.fields.size(), 1)),
      stamp_above_(std::move(stamp_above)) {
  output.compare_levels();
  for (const Field& field : plan_.fields) {
    names_.push_back(field.names());
    meanings_.push_back(is_time_field(field)   ? Meaning::time
                        : field.name == "text" ? Meaning::text
                                               : Meaning::other);
    seen_.push_back(!field.name || std::ranges::any_of(names_.back(), is_field_of_every_log) ? 1
                                                                                             : 0);
  }
}

std::optional<std::string_view> LogDocuments::time() {
  const std::string_view stamp = fields_.stamp();
  if (stamp_above_ && !stamp.empty()) *stamp_above_ = stamp;
  if (!stamp.empty()) return stamp;
  return stamp_above_ && !stamp_above_->empty() ? std::optional<std::string_view>(*stamp_above_)
                                                : std::nullopt;
}

std::optional<std::string_view> LogDocuments::value_of(std::size_t index) {
  if (meanings_[index] == Meaning::time) return time();
  if (meanings_[index] == Meaning::text) return fields_.text(plan_.options.fields);
  for (const std::string_view name : names_[index]) {
    if (const auto value = fields_.field(name)) return value;
  }
  return std::nullopt;
}

void LogDocuments::store(std::size_t index, std::string_view value, bool is_valid) {
  values_.start(index);
  values_.append(index, value);
  if (is_valid) return;
  const std::span<char> bytes = values_.built(index);
  replace_invalid(bytes, ' ');
  std::ranges::replace(bytes, '\0', ' ');
}

void LogDocuments::note_fields_of_text() {
  for (std::size_t index = 0; index < text_count_; ++index) {
    if (seen_[index] == 0 && fields_.field(names_[index].front())) seen_[index] = 1;
  }
}

void LogDocuments::add(const LogRecord& record, bool is_valid,
                       std::span<const std::optional<std::string_view>> given) {
  const bool is_damaged = !is_valid && !is_valid_text(record.text);
  if (is_damaged) {
    constexpr std::string_view cause =
        "invalid bytes are read as spaces, here and below; if the log has another encoding, name "
        "it with --encoding";
    if (plan_.options.strict) output_.repair_text(record.text, ' ');
    if (!std::exchange(has_noted_damage_, true)) {
      output_.add_diagnostic(Diagnostic::Kind::bytes_hint, cause);
    }
  }
  fields_.read(record);
  values_.clear();
  for (std::size_t index = text_count_; index < names_.size(); ++index) {
    const auto value = index < given.size() && given[index] ? given[index] : value_of(index);
    if (!value) continue;
    // The time may come from a damaged record above.
    const bool is_own = !stamp_above_ || value->data() != stamp_above_->data();
    store(index, *value, (is_valid && is_own) || is_utf8(*value));
    seen_[index] = 1;
  }
  if (!given.empty() && given[0]) std::fill_n(seen_.begin(), text_count_, 1);
  note_fields_of_text();
  output_.expect_fields();
  for (std::size_t index = 0; index < seen_.size(); ++index) {
    if (seen_[index] != 0) output_.saw_field(index);
  }
  if (output_.wants_field_names()) {
    for (const std::string& name : fields_.names()) output_.found_field(name);
  }
  const std::string_view text = fields_.text(plan_.options.fields);
  if (is_valid || (!is_damaged && is_utf8(text))) {
    values_.set(0, text);
  } else {
    store(0, text, false);
  }
  values_.emit(false);
}

}  // namespace tfidf
