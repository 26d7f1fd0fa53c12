#include "input/logs/logs.hpp"

#include <algorithm>
#include <utility>

#include "input/logs/log_documents.hpp"
#include "input/records/packed_strings.hpp"

namespace tfidf {
namespace {

const Regex* record_start_of(const ReadPlan& plan) {
  return plan.record_start ? &*plan.record_start : nullptr;
}

void parse_log(std::string_view bytes, ParserOutput& output, std::string stamp_above,
               bool ends_file) {
  const bool is_valid = is_valid_text(bytes);
  RecordSplitter splitter(record_start_of(output.plan()));
  LogDocuments documents(output, std::move(stamp_above));
  while (!bytes.empty()) {
    const char* const start = bytes.data();
    const LogRecord& record = splitter.take(bytes);
    output.begin_record({start, bytes.data()});
    if (ends_file && output.plan().record_start && bytes.empty() && !splitter.has_matched()) {
      check_unmatched_lines(record.lines, record.head());
    }
    documents.add(record, is_valid || is_valid_text({start, bytes.data()}));
    output.skip_numbers(record.lines - 1);
    output.next_lines(record.lines);
  }
}

class LogSyntax final : public Syntax {
 public:
  explicit LogSyntax(const ReadPlan& plan)
      : plan_(plan),
        needs_time_(needs_log_time(plan)),
        splitter_(record_start_of(plan)),
        fields_(plan.time_rules) {}

  std::optional<Preamble> read_preamble(std::string_view /*start*/,
                                        Coverage /*coverage*/) override {
    return Preamble{};
  }

  std::size_t whole_records(std::string_view bytes) override {
    return splitter_.whole_records(bytes);
  }

  /// A record may take its time from an earlier batch, so then the batches are read in order.
  bool cuts_by_tail() const override { return !needs_time_ && !plan_.record_start; }

  std::size_t last_record_end(std::string_view tail) const override {
    return RecordSplitter(nullptr).last_sure_start(tail);
  }

  PieceCutter make_piece_cutter() const override {
    return [](std::string_view bytes) { return RecordSplitter(nullptr).last_sure_start(bytes); };
  }

  bool ends_records_at_silence() const override { return true; }

  BatchParser make_parser(std::string_view bytes, bool last) override {
    BatchParser parser = [stamp = last_stamp_, last](std::string_view all, ParserOutput& output) {
      parse_log(all, output, stamp, last);
    };
    if (needs_time_ && !last) find_last_stamp(bytes);
    return parser;
  }

  std::string_view describe_record(std::string_view bytes) const override {
    if (bytes.find('\n') == not_found) return "the line";
    return plan_.record_start ? "the record, which lasts until --record-start matches again,"
                              : "the record, with the lines that continue it,";
  }

 private:
  /// Works back from the end in growing steps, since nearly always the last record has a stamp.
  void find_last_stamp(std::string_view bytes) try {
    bool found = false;
    for (std::size_t step = 0; !found && !bytes.empty(); step = 4 * step + 1024) {
      const std::size_t start =
          splitter_.last_sure_start(bytes.substr(0, bytes.size() - std::min(step, bytes.size())));
      for (std::string_view rest = bytes.substr(start); !rest.empty();) {
        fields_.read(splitter_.take(rest));
        const std::string_view stamp = fields_.stamp();
        if (stamp.empty()) continue;
        last_stamp_ = stamp;
        found = true;
      }
      bytes = bytes.substr(0, start);
    }
  } catch (const Error&) {
    last_stamp_.clear();  // the parser fails on the same line, and knows its number
  }

  const ReadPlan& plan_;
  bool needs_time_;
  RecordSplitter splitter_;
  RecordFields fields_;
  std::string last_stamp_;
};

}  // namespace

std::unique_ptr<Syntax> log_syntax(const ReadPlan& plan) {
  return std::make_unique<LogSyntax>(plan);
}

BatchParser log_rows_parser(const ReadPlan& plan, const MemoryTable& table) {
  const std::size_t width = table.columns.size();
  std::vector<std::size_t> columns;  // for each field, or `width` if it is no column
  for (const Field& field : plan.fields) {
    std::size_t& column = columns.emplace_back(width);
    if (!field.name) continue;
    for (const std::string_view name : field.names()) {
      if (column < width) break;
      column = std::ranges::find(table.columns, name, &MemoryTable::Column::name) -
               table.columns.begin();
    }
  }
  return [columns, width](std::string_view bytes, ParserOutput& output) {
    RecordSplitter splitter(nullptr);
    LogDocuments documents(output, std::nullopt);
    std::vector<std::string_view> row(width);
    std::vector<std::optional<std::string_view>> given(columns.size());
    for (; !bytes.empty(); output.next_lines()) {
      for (std::string_view& cell : row) cell = unpack_string(bytes);
      for (std::size_t field = 0; field < columns.size(); ++field) {
        if (columns[field] < width) given[field] = row[columns[field]];
      }
      documents.add(splitter.join(given[0].value_or(row[0])),
                    std::ranges::all_of(row, is_valid_text), given);
    }
  };
}

}  // namespace tfidf
