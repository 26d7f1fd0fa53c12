#include "input/reader.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <iterator>
#include <utility>

#include "input/bytes/decompress.hpp"
#include "input/files/content_type.hpp"
#include "input/files/paths.hpp"
#include "input/formats.hpp"
#include "input/input_start.hpp"
#include "input/record_times.hpp"
#include "input/records/cutter.hpp"
#include "input/records/report_merger.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

bool expects_json(const DocumentSource& source) {
  if (std::holds_alternative<MemoryTable>(source.origin)) return false;
  if (source.start && source.start->format && input_format(*source.start->format).is_json)
    return true;
  return std::ranges::any_of(source_names(source.origin), [&](const std::string& name) {
    return may_hold_json(source.options, name);
  });
}

bool is_compressed_in_blocks(const std::string& path) {
  const std::string start = peek_at_file(path, 64);
  const std::optional<ContentType> signature = sniff_file(start, true, path);
  return signature && has_independent_blocks(signature->compression, start);
}

void check_table_needs_no_parsing(const InputOptions& options) {
  const Format format = options.format.value_or(Format::lines);
  if ((format != Format::lines && format != Format::log) || options.record_start ||
      options.encoding || !options.include.empty()) {
    fail<UsageError>(
        "documents given one by one are plain UTF-8, so --format, --record-start, --include and "
        "--encoding do not apply; give a stream or paths instead");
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

std::vector<std::string> source_names(const Origin& origin) {
  const auto* paths = std::get_if<std::vector<std::string>>(&origin);
  if (paths == nullptr) return {std::string(unnamed_input)};
  return paths->empty() ? std::vector<std::string>{"-"} : *paths;
}

struct RawBatch::State {
  std::size_t source = 0;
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
  auto& [source, plan, contents, size, scratch, report] = *state_;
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

std::string InputPlace::name_of_line(std::uint64_t line) const {
  return is_list ? fmt::format("{}[{}]", file_name, first_line + line - 1)
                 : fmt::format("{}:{}", file_name, first_line + line);
}

InputNeeds input_needs(const DocumentSources& sources) {
  InputNeeds needs{.json = std::ranges::any_of(sources, expects_json)};
  for (const DocumentSource& source : sources) {
    if (std::holds_alternative<MemoryTable>(source.origin)) continue;
    const std::vector<std::string> names = source_names(source.origin);
    for (const std::string& name : names) {
      needs.blocks = needs.blocks || may_have_blocks(name);
    }
    // Only a lone file is worth opening twice.
    const bool is_lone_file =
        names.size() == 1 && !std::holds_alternative<std::istream*>(source.origin);
    needs.blocks = needs.blocks || (is_lone_file && is_compressed_in_blocks(names.front()));
  }
  return needs;
}

bool names_file_and_line(const DocumentSource& source) {
  const std::vector<std::string> names = source_names(source.origin);
  return source.allows_line_names && (names.size() > 1 || may_be_archive(names.front()));
}

struct Reader::State {
  struct OpenSource {
    OpenSource(ReadPlan read_plan, const Warn& warn)
        : plan(std::move(read_plan)), reports(plan, warn) {}

    ReadPlan plan;
    ReportMerger reports;
    std::unique_ptr<Cutter> cutter;  ///< null once the source has ended or failed
  };

  std::unique_ptr<Cutter> open(Origin origin, const InputStart* start, const ReadPlan& plan);

  ByteCounter bytes_read = 0;
  std::optional<std::uint64_t> total_bytes = 0;
  std::deque<OpenSource> sources;
  std::size_t current = 0;   ///< the source that is being cut
  std::size_t finished = 0;  ///< how many sources `finish` has reported on
  std::size_t end = 0;       ///< see `stop_after`
};

std::unique_ptr<Cutter> Reader::State::open(Origin origin, const InputStart* start,
                                            const ReadPlan& plan) {
  const std::optional<std::uint64_t> earlier_bytes = std::exchange(total_bytes, std::nullopt);
  if (auto* table = std::get_if<MemoryTable>(&origin)) {
    check_table_needs_no_parsing(plan.options);
    return table_cutter(plan, std::move(*table), bytes_read);
  }
  // Without --format each file may have a different format, and all of those share one cutter.
  const InputFormat& format = input_format(plan.options.format.value_or(Format::lines));
  const bool walk = format.walks_directories;
  IncludeFilter include(plan.options.include);
  std::vector<std::string> paths = source_names(origin);
  const auto* taken = start != nullptr && start->taken ? &*start->taken : nullptr;
  auto* const* stream = std::get_if<std::istream*>(&origin);
  OpenFile first;
  if (stream != nullptr) {
    first = {.name = paths[0], .source = stream_source(**stream, paths[0], bytes_read)};
  } else {
    if (const auto bytes = check_paths(paths, walk); bytes && earlier_bytes) {
      total_bytes = *earlier_bytes + *bytes;
    }
    if (taken != nullptr)
      first = {.name = taken->file->name(), .source = file_source(taken->file, bytes_read)};
  }
  if (taken != nullptr) {
    first.start = taken->bytes;
    bytes_read += taken->bytes.size();
    if (taken->ended) first.source.reset();
  }
  // A stream belongs to the caller, so no other thread may read ahead in it.
  FileQueue files(std::move(paths), walk && stream == nullptr, std::move(include),
                  stream != nullptr ? ReadLimits{} : plan.limits, bytes_read);
  if (plan.originals) files.use_stand_ins(plan.originals->stand_ins);
  if (!first.name.empty()) files.resume_first(std::move(first));
  return format.make_cutter(plan, std::move(files), bytes_read);
}

Reader::Reader(DocumentSources sources, std::span<const FieldRequest> fields,
               const ReadLimits& limits, const Warn& warn, RowMatching matching)
    : state_(std::make_unique<State>()) {
  std::vector<std::string> all_names;
  for (const DocumentSource& source : sources) {
    std::ranges::copy(source_names(source.origin), std::back_inserter(all_names));
  }
  const bool has_json_memory = std::ranges::any_of(sources, expects_json);
  for (DocumentSource& source : sources) {
    const bool has_files = !std::holds_alternative<MemoryTable>(source.origin);
    const auto names = has_files ? source_names(source.origin) : std::vector<std::string>();
    ReadPlan plan(std::move(source.options), fields, limits, names, all_names);
    plan.matching = matching;
    plan.originals = source.originals;
    plan.temp_dir = source.temp_dir;
    plan.time_rules.locale = source.locale;
    plan.time_rules.zone = zone_of(source);
    plan.is_live = source.is_live;
    plan.is_followed = source.is_followed;
    plan.has_json_memory = has_json_memory;
    // The program that holds the documents has decoded them, so no option could mend them.
    if (!has_files) plan.options.lenient = true;
    State::OpenSource* const previous = state_->sources.empty() ? nullptr : &state_->sources.back();
    State::OpenSource& opened = state_->sources.emplace_back(std::move(plan), warn);
    opened.cutter = state_->open(std::move(source.origin), source.start.get(), opened.plan);
    if (previous != nullptr) previous->reports.continue_in(opened.reports);
  }
  state_->end = sources.size();
}

Reader::~Reader() = default;

void Reader::stop_after(std::size_t source) {
  state_->end = source + 1;
}

Cut Reader::cut(RawBatch& batch) {
  BatchContents& contents = batch.state_->contents;
  batch.state_->report = {};
  for (; state_->current < state_->end; ++state_->current) {
    State::OpenSource& source = state_->sources[state_->current];
    contents = BatchContents{std::move(contents.bytes)};
    contents.bytes.clear();
    batch.state_->source = state_->current;
    batch.state_->plan = &source.plan;
    Cut result = Cut::ready;
    try {
      result = source.cutter->cut(contents, next_deadline());
    } catch (...) {
      contents.error = std::current_exception();
    }
    batch.state_->size = contents.bytes.size() + contents.range.size;
    if (result == Cut::end || contents.error) source.cutter.reset();
    if (contents.error) state_->current = state_->sources.size();
    if (result != Cut::end) return result;
  }
  return Cut::end;
}

InputPlace Reader::next_place(const RawBatch& batch) const {
  const std::size_t source = batch.state_->source;
  InputPlace place = state_->sources[source].reports.next_place(batch.state_->contents);
  place.source = source;
  return place;
}

InputPlace Reader::settle(RawBatch& batch) {
  const InputPlace place = next_place(batch);
  state_->sources[place.source].reports.merge(batch.state_->contents, batch.state_->report);
  return place;
}

void Reader::finish() {
  while (state_->finished < state_->end) state_->sources[state_->finished++].reports.finish();
}

std::uint64_t Reader::first_source_size() const {
  return state_->sources.front().reports.numbers_used();
}

std::uint64_t Reader::bytes_read() const {
  return state_->bytes_read;
}

std::optional<std::uint64_t> Reader::total_bytes() const {
  return state_->total_bytes;
}

}  // namespace tfidf
