#include "input/reader.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "input/bytes/decompress.hpp"
#include "input/files/content_type.hpp"
#include "input/files/paths.hpp"
#include "input/formats.hpp"
#include "input/records/cutter.hpp"
#include "input/records/report_merger.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

std::vector<std::string> names_in(const Origin& origin) {
  const auto* paths = std::get_if<std::vector<std::string>>(&origin);
  if (paths == nullptr) return {std::string(unnamed_input)};
  return paths->empty() ? std::vector<std::string>{"-"} : *paths;
}

bool is_compressed_in_blocks(const std::string& path) {
  const std::string start = peek_at_file(path, 64);
  const std::optional<ContentType> signature = sniff_file(start, true, path);
  return signature && has_independent_blocks(signature->compression, start);
}

void check_documents_need_no_parsing(const ReadPlan& plan) {
  const InputOptions& options = plan.options;
  const bool is_plain = format_for(options, unnamed_input) == &input_format(Format::lines);
  if (!is_plain || options.record_start || options.encoding || !options.include.empty()) {
    fail<UsageError>(
        "documents given one by one are plain UTF-8, so --format, --field, --record-start, "
        "--include and --encoding do not apply; give a stream or paths instead");
  }
}

bool try_to_parse(const BatchParser& parser, std::string_view bytes, ParserOutput& output) {
  try {
    parser(bytes, output);
    return true;
  } catch (...) {
    output.keep_exception();
    return false;
  }
}

/// Reads and parses a few records at a time. A whole batch would push the batch's dictionary, and
/// its own first records, out of the processor's cache.
void parse_range(BatchContents& contents, ParserOutput& output) {
  constexpr std::size_t piece_bytes = 96 * kibibyte;
  FileRange rest = std::exchange(contents.range, {});
  Buffer<char>& bytes = contents.bytes;
  bytes.clear();
  while (rest.size > 0) {
    const std::size_t held = bytes.size();
    const std::size_t size = std::min<std::size_t>(rest.size, piece_bytes);
    bytes.resize(held + size);
    rest.file->read_at(rest.offset, {bytes.data() + held, size});
    rest.offset += size;
    rest.size -= size;
    const std::size_t whole = rest.size == 0 ? bytes.size() : contents.piece_cutter(bytes.view());
    if (whole == 0) continue;
    if (!try_to_parse(contents.parser, bytes.view().substr(0, whole), output)) return;
    std::memmove(bytes.data(), bytes.data() + whole, bytes.size() - whole);
    bytes.resize(bytes.size() - whole);
  }
}

}  // namespace

struct RawBatch::State {
  const ReadPlan* plan = nullptr;
  BatchContents contents;
  std::size_t size = 0;
  RecordScratch scratch;
  ParseReport report;
};

RawBatch::RawBatch() : state_(std::make_unique<State>()) {}
RawBatch::~RawBatch() = default;

std::size_t RawBatch::size() const {
  return state_->size;
}

void RawBatch::parse(RecordSink& sink) {
  auto& [plan, contents, size, scratch, report] = *state_;
  report = {};
  if (!contents.parser) return;
  ParserOutput output(*plan, contents.encoding, sink, scratch, report);
  if (contents.range.file) {
    try {
      parse_range(contents, output);
    } catch (...) {
      report.error = std::current_exception();
    }
  } else {
    try_to_parse(contents.parser, contents.bytes.view(), output);
  }
  // Free the memory that an unusually large record needed.
  if (size > std::max(plan->limits.batch_bytes, 64 * kibibyte)) {
    contents.bytes = {};
    scratch = {};
  }
}

struct Reader::State {
  State(ReadPlan read_plan, Warn warn)
      : plan(std::move(read_plan)), reports(plan, std::move(warn)) {}

  ReadPlan plan;
  ReportMerger reports;
  ByteCounter bytes_read = 0;
  std::optional<std::uint64_t> total_bytes;
  std::unique_ptr<Cutter> cutter;  ///< null once the input has ended or failed
};

InputNeeds input_needs(const Origin& origin, const InputOptions& options) {
  InputNeeds needs;
  for (const std::string& name : names_in(origin)) {
    needs = needs | InputNeeds{may_hold_json(options, name), may_have_blocks(name)};
  }
  // Only a lone file is worth opening twice.
  const auto* paths = std::get_if<std::vector<std::string>>(&origin);
  if (paths != nullptr && paths->size() <= 1 && is_compressed_in_blocks(names_in(origin).front())) {
    needs.blocks = true;
  }
  return needs;
}

bool may_hold_several_files(const Origin& origin) {
  const auto* paths = std::get_if<std::vector<std::string>>(&origin);
  return paths != nullptr && (paths->size() > 1 || std::ranges::any_of(*paths, may_be_archive));
}

Reader::Reader(Origin origin, const InputOptions& options, std::span<const FieldRequest> fields,
               const ReadLimits& limits, Warn warn, RowMatching matching) {
  std::vector<std::string> names = names_in(origin);
  state_ = std::make_unique<State>(ReadPlan(options, fields, limits, names), std::move(warn));
  state_->plan.matching = matching;
  const ReadPlan& plan = state_->plan;
  ByteCounter& counter = state_->bytes_read;

  if (auto* next = std::get_if<NextDocument>(&origin)) {
    check_documents_need_no_parsing(plan);
    state_->cutter = document_packer(plan, std::move(*next), counter);
    return;
  }
  // Without --format each file may have a different format, and all of those share one cutter.
  const InputFormat& format = input_format(options.format.value_or(Format::lines));
  const bool walk = format.walks_directories;
  IncludeFilter include(options.include);
  if (auto* const* stream = std::get_if<std::istream*>(&origin)) {
    state_->cutter =
        format.make_cutter(plan, FileQueue(**stream, std::move(include), counter), counter);
    return;
  }
  state_->total_bytes = check_paths(names, walk);
  state_->cutter = format.make_cutter(
      plan, FileQueue(std::move(names), walk, std::move(include), limits, counter), counter);
}

Reader::~Reader() = default;

void Reader::continue_in(Reader& next) {
  state_->plan.one_file = next.state_->plan.one_file = false;
  state_->reports.continue_in(next.state_->reports);
}

Cut Reader::cut(RawBatch& batch) {
  BatchContents& contents = batch.state_->contents;
  contents = BatchContents{std::move(contents.bytes)};
  contents.bytes.clear();
  batch.state_->plan = &state_->plan;
  batch.state_->report = {};
  Cut result = Cut::end;
  try {
    if (state_->cutter) result = state_->cutter->cut(contents, next_deadline());
  } catch (...) {
    contents.error = std::current_exception();
    result = Cut::ready;
  }
  if (result == Cut::end || contents.error) state_->cutter.reset();
  batch.state_->size = contents.bytes.size() + contents.range.size;
  return result;
}

InputPlace Reader::next_place(const RawBatch& batch) const {
  return state_->reports.next_place(batch.state_->contents);
}

InputPlace Reader::settle(RawBatch& batch) {
  return state_->reports.merge(batch.state_->contents, batch.state_->report);
}

void Reader::finish() {
  state_->reports.finish();
}

std::uint64_t Reader::bytes_read() const {
  return state_->bytes_read;
}

std::optional<std::uint64_t> Reader::total_bytes() const {
  return state_->total_bytes;
}

}  // namespace tfidf
