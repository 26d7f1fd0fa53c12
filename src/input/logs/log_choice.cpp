#include "input/logs/log_choice.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "input/content/text_start.hpp"
#include "input/formats.hpp"
#include "input/input_start.hpp"
#include "input/logs/record_fields.hpp"

namespace tfidf {
namespace {

constexpr std::size_t judged_records = 200;

/// Counts the records that are plainly a logger's.
class LogVote {
 public:
  void add(const LogRecord& record) {
    if (is_blank_text(record.text)) return;
    ++records_;
    if (is_logged(record)) ++logged_;
  }

  bool is_complete() const { return records_ == judged_records; }
  bool is_for_log() const { return 2 * logged_ > records_; }

 private:
  bool is_logged(const LogRecord& record) {
    if (!record.stamp.empty() || !record.json_wrapper.empty()) return true;
    fields_.read(record);
    if (fields_.is_structured()) return fields_.states_level();
    return starts_with_stamp(record.head()) || (fields_.level() && !fields_.stamp().empty());
  }

  RecordFields fields_;
  std::size_t records_ = 0;
  std::size_t logged_ = 0;
};

bool looks_like_log(std::string_view start) {
  RecordSplitter splitter(nullptr);
  LogVote vote;
  while (!start.empty() && !vote.is_complete()) vote.add(splitter.take(start));
  return vote.is_for_log();
}

bool looks_like_log(NextValue& next) {
  struct Replay {
    std::vector<std::string> taken;
    std::size_t given = 0;
    NextValue rest;  ///< empty if it has ended
  };
  const auto replay = std::make_shared<Replay>(Replay{.rest = std::move(next)});
  next = [replay]() -> std::optional<std::string_view> {
    if (replay->given < replay->taken.size()) return replay->taken[replay->given++];
    return replay->rest ? replay->rest() : std::nullopt;
  };
  RecordSplitter splitter(nullptr);
  LogVote vote;
  for (std::size_t bytes = 0; bytes < judged_bytes && replay->taken.size() < judged_records;) {
    const auto text = replay->rest();
    if (!text) {
      replay->rest = nullptr;
      break;
    }
    bytes += replay->taken.emplace_back(*text).size();
    std::string start(text->substr(0, judged_bytes));
    vote.add(splitter.join(pad(start)));
  }
  return vote.is_for_log();
}

/// Whether JSON has one object on each line. The start's last line may be unfinished.
bool is_json_lines(std::string_view start) {
  const std::string_view text = trim_space(start);
  if (text.starts_with('[')) return looks_like_log(start);
  LogMembers members;
  std::size_t objects = 0;
  std::size_t others = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (members.read_json(line)) {
      ++objects;
    } else if (!line.empty() && (!rest.empty() || start.size() < judged_bytes)) {
      ++others;
    }
  }
  return !text.starts_with('{') || objects >= others || looks_like_log(start);
}

}  // namespace

bool may_be_log(const DocumentSource& source) {
  const InputOptions& options = source.options;
  if (options.format) return false;
  if (std::holds_alternative<MemoryTable>(source.origin)) return options.fields.empty();
  const auto leads_through_array = [](const std::string& name) {
    return name.find("[]") != not_found;
  };
  const auto is_table_or_tweets = [&](const std::string& name) {
    const InputFormat* const named = format_for(options, name);
    return named != nullptr && named->format != Format::lines && named->format != Format::json;
  };
  return std::ranges::none_of(options.fields, leads_through_array) &&
         std::ranges::none_of(source_names(source.origin), is_table_or_tweets);
}

bool is_read_as_log(DocumentSource& source, LogDefault choice) {
  if (choice == LogDefault::never || !may_be_log(source)) return false;
  const bool is_usual = choice == LogDefault::usually;
  if (auto* const table = std::get_if<MemoryTable>(&source.origin)) {
    return is_usual || looks_like_log(table->columns.front().next);
  }
  if (!source.start || !source.start->format) return false;
  std::string copy = source.start->text;
  // The reader, too, takes CR for the line end if there is no LF.
  if (copy.find('\n') == not_found) std::ranges::replace(copy, '\r', '\n');
  const std::string_view start = pad(copy);
  switch (*source.start->format) {
    case Format::lines:
      return is_usual || looks_like_log(start);
    case Format::json:
      return is_json_lines(start) && (is_usual || looks_like_log(start));
    case Format::csv:
      // With --field, text that is not JSON is taken for a table, although logfmt has fields too.
      return !source.options.fields.empty() && looks_like_log(start);
    default:
      return false;
  }
}

}  // namespace tfidf
