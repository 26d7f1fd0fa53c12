#include "input/input_start.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "input/bytes/search.hpp"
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

/// Adds the start of the file that `files` has just opened. Returns false if later files can add
/// nothing: only plain lines go on from one file into the next, as they would through `cat`.
bool add_file(const FileQueue& files, InputBuffer& input, const ReadPlan& plan, InputStart& start,
              const std::stop_token& stop) {
  const bool is_first = is_blank_text(start.text);
  if (files.current().content->is_parquet) {
    if (is_first) start.format = Format::parquet;
    return false;
  }
  while (!input.prepare(next_deadline())) check_stop(stop);
  while (!input.fill(judged_bytes, next_deadline())) check_stop(stop);
  if (input.error()) std::rethrow_exception(input.error());

  const std::string& path = files.current().path;
  const std::string_view text = input.bytes().substr(0, judged_bytes);
  // A log that has just been rotated is empty, and says nothing about the other files.
  if (start.format && is_blank_text(text)) return true;
  const Format format = needs_content(plan.options, path)
                            ? format_by_content({text, text.size() == judged_bytes}, plan, path)
                            : format_for(plan.options, path)->format;
  if (is_first) {
    start.format = format;
    start.text = text;
    if (is_blank_text(text)) return true;
  } else if (format == Format::lines) {
    if (!start.text.ends_with('\n')) start.text += '\n';
    start.text += text.substr(0, judged_bytes - start.text.size());
  }
  return format == Format::lines && start.text.size() < judged_bytes;
}

void read_start(const DocumentSource& source, InputStart& start, const std::stop_token& stop) {
  constexpr std::size_t most_files = 100;
  // Only the first input may be a pipe, because the job must be given what is taken from it.
  std::vector<std::string> names = source_names(source.origin);
  names.resize(std::min(names.size(), most_files));
  const auto is_regular = [](const std::string& path) { return has_file_type(path, S_IFREG); };
  names.erase(std::find_if_not(names.begin() + 1, names.end(), is_regular), names.end());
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
  for (std::size_t count = 0; count < most_files; ++count) {
    Cut opened = Cut::idle;
    while ((opened = files.open_next(input, next_deadline())) == Cut::idle) check_stop(stop);
    if (opened == Cut::end || !add_file(files, input, plan, start, stop)) return;
  }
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
