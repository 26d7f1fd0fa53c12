#include "input/records/parser_output.hpp"

#include <algorithm>
#include <array>
#include <typeinfo>
#include <utility>

#include "input/cleaning/cleaning.hpp"

namespace tfidf {

ParserOutput::ParserOutput(const ReadPlan& plan, std::string_view encoding, RecordSink& sink,
                           RecordScratch& scratch, ParseReport& report)
    : plan_(plan),
      encoding_(encoding),
      sink_(sink),
      scratch_(scratch),
      report_(report),
      needed_field_(plan.needed_field()),
      refines_(!plan.tests.empty() || plan.time_range || plan.options.unescape ||
               plan.options.strip_html),
      filter_(plan.tests) {
  if (plan.time_range) times_.emplace(plan.time_rules, plan.time_range);
}

void ParserOutput::enter_file(std::string_view name, std::string_view encoding) {
  file_ = name;
  replace_invalid(file_, ' ');
  plain_.id = file_;
  encoding_ = encoding;
}

bool ParserOutput::try_to_add_lines(std::string_view lines) {
  if (refines_ || needed_field_ != nullptr || plain_.id) return false;
  std::uint32_t added = 0;
  try {
    sink_.add_lines(lines, {.number = report_.numbers, .line = report_.lines}, added);
  } catch (...) {
    next_lines(added);
    throw;
  }
  skip_numbers(added);
  next_lines(added);
  return added > 0;
}

void ParserOutput::add_broken(std::string_view cause, std::span<const TestedValue> tested) {
  static constexpr std::array<char, padding> nothing{};
  damage(Damage::broken_record, cause);
  Record record{.text = {nothing.data(), 0},
                .blank = true,
                .number = report_.numbers++,
                .line = report_.lines};
  if (refine(record, tested, /*broken=*/true)) give(record);
}

bool ParserOutput::refine(Record& record, std::span<const TestedValue> tested, bool broken) {
  // Fields come first, so that no time is spent on the text of a record that they reject.
  bool passes = filter_.passes_fields(tested, broken);
  if (passes) {
    clean_text(record);
    passes = filter_.passes_text(tested, broken ? std::nullopt : std::optional(record.text));
  }
  // Times come last, so that --where can leave out the records whose stamps would be refused.
  if (passes && times_) passes = !broken && is_in_time_range(record, tested);
  if (const auto note = filter_.take_note()) add_diagnostic(Diagnostic::Kind::number_hint, *note);
  ++(passes ? report_.records.passed : report_.records.rejected);
  return passes;
}

bool ParserOutput::is_in_time_range(const Record& record, std::span<const TestedValue> tested) {
  const auto time = tested.empty() ? times_->in_text(record.text)
                                   : times_->in_field(tested[plan_.time_field].text.value_or(""));
  if (time) {
    ++report_.records.with_time;
    return times_->is_in_range(*time);
  }
  if (!record.blank && report_.records.without_time++ == 0) {
    add_diagnostic(Diagnostic::Kind::no_time, "");
  }
  return false;
}

void ParserOutput::clean_text(Record& record) {
  const char* const original = record.text.data();
  if (plan_.options.unescape) record.text = unescape_white_space(record.text, scratch_.unescaped);
  if (plan_.options.strip_html) record.text = strip_html(record.text, scratch_.stripped);
  if (record.text.data() != original) record.blank = is_blank_text(record.text);
}

/// Fails because a field is needed and the file is plain text. Only a member of an archive gets
/// this far, since other files are refused as a whole.
void ParserOutput::refuse_plain_text() const {
  fail("{}, or choose other members with --include",
       no_fields_message(*needed_field_, "this file", Format::lines));
}

std::string_view ParserOutput::repair_utf8(std::string_view record, char filler) {
  Buffer<char>& copy = scratch_.repaired;
  copy.clear();
  copy.append(record);
  const std::size_t first = replace_invalid({copy.data(), copy.size()}, filler);
  damage(Damage::invalid_bytes,
         fmt::format("invalid {}; if the input has another encoding, name it with --encoding",
                     encoding_),
         count_line_feeds(record.substr(0, first)));
  return copy.view();
}

std::string_view ParserOutput::repair_text(std::string_view record, char filler) {
  const std::size_t nul = record.find('\0');
  if (nul == not_found) return repair_utf8(record, filler);
  Buffer<char>& copy = scratch_.repaired;
  copy.clear();
  copy.append(record);
  replace_invalid({copy.data(), copy.size()}, filler);
  damage(Damage::invalid_bytes,
         "a NUL byte; if the input is UTF-16, use --encoding utf-16le or utf-16be",
         count_line_feeds(record.substr(0, nul)));
  return copy.view();
}

void ParserOutput::damage(Damage kind, std::string_view cause, std::size_t line_offset) {
  if (plan_.options.strict) {
    next_lines(line_offset);
    throw Error(std::string(cause));
  }
  ++report_.damage[static_cast<std::size_t>(kind)];
  if (std::exchange(last_damaged_, report_.numbers) != report_.numbers) {
    ++report_.damaged_records;
    if (report_.first_damaged.size() <= most_damaged_early) {
      report_.first_damaged.push_back({report_.numbers, kind});
    }
  }
  if (damage_count_++ < most_damage_shown)
    add_diagnostic(Diagnostic::Kind::damage, cause, line_offset);
}

void ParserOutput::add_diagnostic(Diagnostic::Kind kind, std::string_view text,
                                  std::size_t line_offset) {
  const auto line = static_cast<std::uint32_t>(report_.lines + line_offset);
  report_.diagnostics.push_back({kind, line, file_, std::string(text)});
}

void ParserOutput::expect_fields() {
  if (!report_.fields_seen.empty()) return;
  for (const Field& field : plan_.fields) {
    report_.fields_seen.push_back(field.optional);
    if (!field.optional) ++fields_unseen_;
  }
}

void ParserOutput::found_field(std::string_view name) {
  list_field(report_.fields_found, name);
}

void ParserOutput::keep_exception() {
  try {
    throw;
  } catch (const Error& error) {
    // Only a plain `Error` is rebuilt with its file and line. Subclasses must keep their type,
    // because callers tell them apart.
    if (typeid(error) == typeid(Error)) {
      report_.fault = Diagnostic{Diagnostic::Kind::damage, report_.lines, file_, error.what()};
    } else {
      report_.error = std::current_exception();
    }
  } catch (...) {
    report_.error = std::current_exception();
  }
}

void list_field(std::vector<std::string>& found, std::string_view name) {
  if (found.size() >= most_fields_listed) return;
  if (std::find(found.begin(), found.end(), name) == found.end()) found.emplace_back(name);
}

}  // namespace tfidf
