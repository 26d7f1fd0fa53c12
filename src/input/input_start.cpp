#include "input/input_start.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "input/content/content_format.hpp"
#include "input/formats.hpp"
#include "input/logs/log_choice.hpp"

namespace tfidf {
namespace {

/// Copies what it reads, so that the job can read it again.
class RecordingSource final : public Source {
 public:
  RecordingSource(SourcePtr source, InputStart::Taken& taken)
      : source_(std::move(source)), taken_(taken) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    // An archive may hold any amount before the first member that --include admits.
    constexpr std::size_t most_taken = 2 * mebibyte;
    if (taken_.bytes.size() >= most_taken) fail("the first file starts too far into the input");
    const auto count = source_->read(into, deadline);
    if (count) taken_.bytes.append(into.data(), *count);
    taken_.ended = count == 0;
    return count;
  }

 private:
  SourcePtr source_;
  InputStart::Taken& taken_;
};

/// Puts a regular file's position back. Stdin shares it with the descriptor that the job opens.
class Rewind {
 public:
  explicit Rewind(std::shared_ptr<const File> file)
      : file_(std::move(file)), position_(lseek(file_->descriptor(), 0, SEEK_CUR)) {}
  Rewind(const Rewind&) = delete;
  Rewind& operator=(const Rewind&) = delete;
  ~Rewind() { lseek(file_->descriptor(), position_, SEEK_SET); }

 private:
  std::shared_ptr<const File> file_;
  off_t position_;
};

void read_start(const DocumentSource& source, InputStart& start, const std::stop_token& stop) {
  const std::vector<std::string> names{source_names(source.origin).front()};
  const std::string& name = names.front();
  const ReadPlan plan(source.options, {}, {}, {}, source_names(source.origin));
  ByteCounter counter = 0;
  std::optional<Rewind> rewind;
  FileQueue files(names, false, IncludeFilter(source.options.include), {}, counter);
  const auto record = [&](const std::string& shown, SourcePtr bytes) {
    files.resume_first(
        {.name = shown,
         .source = std::make_unique<RecordingSource>(std::move(bytes), *start.taken)});
  };
  if (auto* const* stream = std::get_if<std::istream*>(&source.origin)) {
    start.taken = InputStart::Taken{};
    record(name, stream_source(**stream, name, counter));
  } else if (auto file = open_input(name); file->size()) {
    rewind.emplace(std::move(file));
  } else {
    start.taken = {.file = file};
    record(file->name(), file_source(file, counter));
  }

  InputBuffer input(plan.options.encoding, counter);
  Cut opened = Cut::idle;
  while ((opened = files.open_next(input, next_deadline())) == Cut::idle) check_stop(stop);
  if (opened == Cut::end) return;
  if (files.current().content->is_parquet) {
    start.format = Format::parquet;
    return;
  }
  while (!input.prepare(next_deadline())) check_stop(stop);
  while (!input.fill(judged_bytes, next_deadline())) check_stop(stop);
  if (input.error()) std::rethrow_exception(input.error());

  const std::string& path = files.current().path;
  const std::string_view text = input.bytes().substr(0, judged_bytes);
  start.text = text;
  start.format = needs_content(plan.options, path)
                     ? format_by_content({text, text.size() == judged_bytes}, plan, path)
                     : format_for(plan.options, path)->format;
}

/// The format whose defaults the job takes on, if the start of its input implies one.
std::optional<Format> implied_format(const InputStart& start) {
  if (start.format == Format::twitter) return Format::twitter;
  return std::nullopt;
}

/// A list of words may have come from a pipe, so this takes the lists from `earlier`.
Settings resolve_again(const Settings& earlier, Options options, const Purpose& purpose) {
  options.on_warning = nullptr;
  options.terms.terms = earlier.terms.terms;
  options.terms.terms_file.reset();
  const auto is_pipe = [](const std::string& name) { return has_file_type(name, S_IFIFO); };
  if (std::erase_if(options.terms.stop_words, is_pipe) > 0) {
    options.terms.stop_list = earlier.terms.stop_words;
  }
  options.weights.vocabulary.reset();
  options.weights.vocabulary_list.clear();
  options.weights.prune = false;
  Settings settings = resolve(options, purpose);
  settings.limits = earlier.limits;
  settings.prune = earlier.prune;
  return settings;
}

}  // namespace

void look_at_start(DocumentSource& source, const std::stop_token& stop) {
  if (source.options.format || std::holds_alternative<MemoryTable>(source.origin)) return;
  const auto start = std::make_shared<InputStart>();
  source.start = start;
  const std::string name = source_names(source.origin).front();
  const InputFormat* named = format_for(source.options, name);
  if (named != nullptr && named->has_fields && !named->is_json) {
    start->format = named->format;
    return;
  }
  try {
    read_start(source, *start, stop);
  } catch (const Error&) {
    // The job meets the same fault, and reports it in its place among the records.
    check_stop(stop);
  }
}

void adapt_to_model(Settings& settings, DocumentSource& first, const Defaults& defaults,
                    const std::stop_token& stop) {
  if (!settings.cleaning.is_log || defaults.log == LogDefault::never) return;
  look_at_start(first, stop);
  if (is_read_as_log(first, defaults.log))
    settings.input.format = first.options.format = Format::log;
}

void adapt_to_input(Settings& settings, DocumentSource& first, const Options& options,
                    const Purpose& purpose, const std::stop_token& stop) {
  look_at_start(first, stop);
  if (is_read_as_log(first, purpose.defaults.log)) {
    Options as_log = options;
    as_log.input.format = first.options.format = Format::log;
    settings = resolve_again(settings, std::move(as_log), purpose);
    return;
  }
  const auto format = first.start ? implied_format(*first.start) : std::nullopt;
  if (!format) return;
  Options implied = options;
  implied.input.format = format;
  settings = resolve_again(settings, std::move(implied), purpose);
  // Each file is recognised as tweets for itself, so the others keep their own formats.
  settings.input.format.reset();
}

}  // namespace tfidf
