#include "input/originals/second_reading.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "input/bytes/source.hpp"
#include "input/files/paths.hpp"
#include "input/input_start.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

/// `taken` is what has already been read from the pipe, or null.
StandIn stand_in_for(const std::string& path, const InputStart::Taken* taken, TempSpace& temp,
                     const std::stop_token& stop) {
  const std::shared_ptr<const File> file = taken != nullptr ? taken->file : open_input(path);
  if (file->size()) {
    return {file, static_cast<std::uint64_t>(lseek(file->descriptor(), 0, SEEK_CUR))};
  }
  const File copy = File::temporary(temp.directory);
  if (taken != nullptr) copy.write(taken->bytes);
  if (taken == nullptr || !taken->ended) {
    ByteCounter ignored = 0;
    const SourcePtr source = file_source(file, ignored);
    while (!copy_some(*source, copy, next_deadline())) check_stop(stop);
  }
  temp.bytes_written += copy.size().value_or(0);
  // Messages go on calling the copy by the pipe's name.
  const int descriptor = fcntl(copy.descriptor(), F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) fail("{}: {}", file->name(), system_message());
  return {std::make_shared<File>(descriptor, file->name())};
}

[[noreturn]] void fail_as_changed(std::string_view name) {
  fail("{}: it changed before its records were copied; run again on a copy, or pipe it in", name);
}

/// Records go to the callbacks of `OriginalRecords`, so their documents are not needed.
struct UnusedDocuments final : RecordSink {
  void add(const Record& /*record*/) override {}
};

}  // namespace

SecondReading::SecondReading(DocumentSource& source, OriginalRecords first, TempSpace& temp,
                             const std::stop_token& stop) {
  const std::vector<std::string> paths = source_names(source.origin);
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string& path = paths[index];
    struct stat status {};
    // The reader reports a path that is missing.
    if (path != "-" && (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode))) continue;
    if (S_ISREG(status.st_mode)) {
      const bool is_last = index + 1 == paths.size();
      named_.push_back(
          {path, status, is_last, is_last ? peek_at_file(path, identifying_bytes) : ""});
      continue;
    }
    const bool is_begun = index == 0 && source.start && source.start->taken;
    first.stand_ins[index] =
        stand_in_for(path, is_begun ? &*source.start->taken : nullptr, temp, stop);
  }
  if (source.start) {
    source.start =
        std::make_shared<InputStart>(InputStart{source.start->format, source.start->text});
  }
  source.allows_line_names = source.allows_line_names && !first.hides_ids;
  source.originals = std::make_shared<OriginalRecords>(std::move(first));
  source_ = source;
}

bool SecondReading::check_files() const {
  bool has_grown = false;
  for (const auto& [path, before, may_grow, start] : named_) {
    struct stat now {};
    if (stat(path.c_str(), &now) != 0 || now.st_ino != before.st_ino) fail_as_changed(path);
    has_grown =
        may_grow && now.st_size > before.st_size && peek_at_file(path, start.size()) == start;
    const bool is_same = now.st_size == before.st_size &&
                         now.st_mtim.tv_sec == before.st_mtim.tv_sec &&
                         now.st_mtim.tv_nsec == before.st_mtim.tv_nsec;
    if (!is_same && !has_grown) fail_as_changed(path);
  }
  return has_grown;
}

void SecondReading::read(OriginalSink& sink, std::uint64_t documents, const ReadLimits& limits,
                         const std::stop_token& stop) const {
  check_files();
  DocumentSource source = source_;
  const std::uint64_t end = source.options.first_id + documents;
  std::uint64_t first_number = 0;  // of the batch
  const auto add_record = [&](std::uint32_t number, std::string_view bytes) {
    if (first_number + number < end) sink.add_record(first_number + number, bytes);
  };
  source.originals = std::make_shared<OriginalRecords>(
      OriginalRecords{.stand_ins = source_.originals->stand_ins,
                      .on_file = [&](const FileHead& head) { sink.add_head(head); },
                      .on_record = add_record,
                      .on_filler = [&](std::string_view bytes) { sink.add_filler(bytes); }});
  // The first reading has judged the damage, and given the warnings.
  source.options.lenient = true;
  UnusedDocuments unused;
  Reader reader({std::move(source)}, {}, limits, {});
  RawBatch batch;
  for (Cut cut = Cut::idle; (cut = reader.cut(batch)) != Cut::end; check_stop(stop)) {
    if (cut == Cut::idle) continue;
    first_number = reader.next_place(batch).first_number;
    batch.parse(unused);
    reader.settle(batch);
  }
  if (!check_files() && reader.first_source_size() != documents) {
    fail_as_changed(source_names(source_.origin).front());
  }
}

}  // namespace tfidf
