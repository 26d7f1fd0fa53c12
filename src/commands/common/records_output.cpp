// The analysis runs as usual, but only the numbers of its documents are kept. The input is then
// read again, and the records with those numbers are copied.
#include "commands/common/records_output.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/output_name.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"
#include "input/originals/second_reading.hpp"
#include "options/spelling.hpp"
#include "pipeline/memory_plan.hpp"
#include "support/storage/record_sorter.hpp"
#include "support/storage/spill_array.hpp"

namespace tfidf {
namespace {

constexpr std::size_t copy_buffer_bytes = 256 * kibibyte;

/// The output format whose extensions suit records of this input format, or "" if none does.
std::string_view format_of_records(Format format) {
  if (format == Format::csv) return "csv";
  if (format == Format::tsv) return "tsv";
  const bool is_json =
      format == Format::json || format == Format::twitter || format == Format::parquet;
  return is_json ? "jsonl" : "";
}

/// Refuses files whose records cannot stand together in the output, as the first reading meets
/// them.
class HeadChecker {
 public:
  explicit HeadChecker(std::string output) : output_(std::move(output)) {}

  void operator()(const FileHead& head) {
    if (!first_name_) {
      check_output_name(head);
      first_name_ = head.name;
      format_ = head.format;
      columns_ = head.columns;
    } else if (format_of_records(head.format) != format_of_records(format_)) {
      fail("{}: it is {} and {} is {}, so their records cannot go into one file; use -O tsv",
           head.name, spell(head.format), *first_name_, spell(format_));
    } else if (head.columns != columns_) {
      fail(
          "{}: its header differs from that of {}, so their records cannot go into one table; "
          "give them the same columns, or use -O tsv",
          head.name, *first_name_);
    }
  }

 private:
  void check_output_name(const FileHead& head) const {
    const OutputName name(output_);
    const std::string_view own = format_of_records(head.format);
    const bool is_text = own.empty() && name.extension == ".txt";
    // The records of a log may be JSON lines.
    const bool is_log = head.format == Format::log && name.format == &output_format("jsonl");
    if (name.format == nullptr || name.format->name == own || is_text || is_log) return;
    fail<UsageError>(
        "--output {}: the records of {} are {}; end the name in .{}, or write a listing with -O {}",
        output_, head.name, own.empty() ? "plain text" : own, own.empty() ? "txt" : own,
        name.format->name);
  }

  std::string output_;
  std::optional<std::string> first_name_;
  Format format_ = Format::lines;
  std::vector<std::string> columns_;
};

/// Writes the first file's head, and then whatever it is given, each on a line of its own.
class RecordWriter : public OriginalSink {
 public:
  explicit RecordWriter(WriteBytes write) : write_(std::move(write)) {}

  void add_head(const FileHead& head) final {
    if (std::exchange(has_head_, true)) return;
    // Excel needs the mark to read the table as it read the input.
    if (head.has_utf8_mark) pending_.append(std::string_view("\xEF\xBB\xBF"));
    put(head.bytes);
  }

  void put(std::string_view bytes) {
    if (bytes.empty()) return;
    end_line();
    line_is_open_ = !bytes.ends_with('\n');
    if (pending_.size() + bytes.size() > copy_buffer_bytes) flush();
    if (bytes.size() > copy_buffer_bytes) return write_(bytes);
    pending_.append(bytes);
  }

  void end_line() {
    if (std::exchange(line_is_open_, false)) pending_.push_back('\n');
  }

  void flush() {
    if (!pending_.empty()) write_(pending_.view());
    pending_.clear();
  }

 protected:
  ~RecordWriter() = default;

 private:
  WriteBytes write_;
  Buffer<char> pending_;
  bool has_head_ = false;
  bool line_is_open_ = false;
};

/// Numbers of documents, in the order that an analysis gave them.
class DocumentNumbers {
 public:
  explicit DocumentNumbers(TempSpace& temp) : buffer_(copy_buffer_bytes, temp) {}

  void add(std::uint64_t number) {
    writer_.add(number);
    ++count_;
  }

  void add_column_of(const Listing& listing) {
    const auto column = std::ranges::find(listing.columns, Kind::document, &ListingColumn::kind) -
                        listing.columns.begin();
    listing.rows([&](ListingRow row) { add(std::get<std::uint64_t>(row[column])); });
  }

  ArrayReader<std::uint64_t> read() {
    writer_.flush();
    return {buffer_, 0, count_};
  }

 private:
  SpillBuffer buffer_;
  ArrayWriter<std::uint64_t> writer_{buffer_, 0};
  std::uint64_t count_ = 0;
};

/// Copies in input order: either the records with these rising numbers, or all the rest.
class OrderedCopier final : public RecordWriter {
 public:
  OrderedCopier(WriteBytes write, DocumentNumbers& numbers, bool copies_rest)
      : RecordWriter(std::move(write)), numbers_(numbers.read()), copies_rest_(copies_rest) {
    advance();
  }

  void add_record(std::uint64_t number, std::string_view bytes) override {
    const bool is_listed = number == next_;
    if (is_listed) advance();
    if (is_listed != copies_rest_) put(bytes);
  }

  void add_filler(std::string_view bytes) override {
    if (copies_rest_) put(bytes);
  }

 private:
  void advance() { next_ = numbers_.done() ? all_results : numbers_.next(); }

  ArrayReader<std::uint64_t> numbers_;
  std::uint64_t next_ = 0;
  bool copies_rest_;
};

/// Copies the records with these numbers in their order. One that is listed again is left out.
class RankedCopier final : public RecordWriter {
 public:
  RankedCopier(WriteBytes write, DocumentNumbers& numbers, Budget memory, TempSpace& temp)
      : RecordWriter(std::move(write)),
        by_number_(memory.split(1, 3)[0], temp),
        by_rank_(memory.split(1, 3)[1], temp) {
    std::uint64_t rank = 0;
    for (auto listed = numbers.read(); !listed.done(); ++rank) {
      by_number_.add({listed.next(), bytes_of(std::span(&rank, 1))});
    }
    by_number_.sort();
    next_ = by_number_.next();
  }

  void add_record(std::uint64_t number, std::string_view bytes) override {
    if (!next_ || next_->key != number) return;
    by_rank_.add({Unpacker(next_->bytes).fixed<std::uint64_t>(), bytes});
    while (next_ && next_->key == number) next_ = by_number_.next();
  }

  void add_filler(std::string_view /*bytes*/) override {}

  void put_all() {
    by_rank_.sort();
    while (const auto record = by_rank_.next()) put(record->bytes);
    end_line();
  }

 private:
  RecordSorter by_number_;
  RecordSorter by_rank_;
  std::optional<RecordSorter::Item> next_;
};

void copy_records(const Invocation& call, const SecondReading& input, DocumentNumbers& numbers) {
  Job& job = call.job;
  const StageTimer timer(job.monitor, "copy records");
  const MemoryPlan plan = plan_memory(job, {.input = input_needs({input.source()})});
  const auto read_into = [&](OriginalSink& sink) {
    input.read(sink, job.monitor.first_source_size, plan.read, job.stop);
  };
  const RecordChoice choice = call.arguments.command->records;
  if (choice == RecordChoice::listed) {
    RankedCopier copier(call.results.make_model_writer(), numbers, plan.table, job.temp);
    read_into(copier);
    copier.put_all();
    return copier.flush();
  }
  OrderedCopier copier(call.results.make_model_writer(), numbers,
                       choice == RecordChoice::not_dropped);
  read_into(copier);
  if (choice == RecordChoice::assigned) copier.end_line();
  copier.flush();
}

}  // namespace

bool writes_records(const Arguments& arguments) {
  return arguments.get<OutputArguments>().records;
}

void choose_records_output(Arguments& arguments) {
  const Command& command = *arguments.command;
  auto& output = arguments.get<OutputArguments>();
  const bool is_default = output.format == nullptr &&
                          command.records == RecordChoice::not_dropped &&
                          !asks_for_table(arguments) && !asks_for_report(arguments);
  if (!is_default && output.format != &output_format("records")) return;
  output.records = true;
  output.format = nullptr;
  if (command.records == RecordChoice::none) {
    fail<UsageError>("{} cannot write records; dedupe, search, rare and patterns --pattern can",
                     command.title());
  }
  const auto refuse = [&](std::string_view option) {
    if (!arguments.has(option)) return;
    fail<UsageError>(
        "--{} does not apply to records, which are written as they came; remove it, or write a "
        "listing with -O {}",
        option, option.starts_with("csv") ? "csv" : "tsv");
  };
  for (const std::string_view option : {"show", "explain", "values"}) refuse(option);
  if (!arguments.has("assignments")) {
    for (const std::string_view option : {"csv-verbatim", "csv-bom"}) refuse(option);
  }
  if (command.records != RecordChoice::assigned) return;
  refuse("assignments");
  require(arguments, arguments.has("pattern"), "needs --pattern to write records");
}

void answer_with_records(const Invocation& call, Request request) {
  const RecordChoice choice = call.arguments.command->records;
  DocumentSource& source = request.sources.front();
  source.locale = call.job.settings.terms.locale;
  const SecondReading input(source,
                            {.on_file = HeadChecker(call.arguments.text_of("output").value_or("")),
                             .hides_ids = choice != RecordChoice::not_dropped},
                            call.job.temp, call.job.stop);
  DocumentNumbers numbers(call.job.temp);
  const TakeListing keep_numbers = [&](const Listing& listing) { numbers.add_column_of(listing); };
  request.answer = [](const Listing& /*listing*/) {};
  (choice == RecordChoice::assigned ? request.assignments : request.answer) = keep_numbers;
  call.arguments.command->analysis->run(call.job, request);
  copy_records(call, input, numbers);
}

}  // namespace tfidf
