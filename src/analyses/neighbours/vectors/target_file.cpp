#include "analyses/neighbours/vectors/target_file.hpp"

#include <filesystem>
#include <memory>
#include <utility>

#include "pipeline/memory_plan.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf::neighbours {

class TargetFile::NumberingAnalyzer final : public RecordAnalyzer {
 public:
  NumberingAnalyzer(std::unique_ptr<Analyzer> analyzer, TargetFile& target)
      : RecordAnalyzer(std::move(analyzer)), target_(target) {}

  void analyze(const Record& record, TermSink& sink) override {
    RecordAnalyzer::analyze(record, sink);
    numbers_.push_back(record.number);
  }

  void commit(const InputPlace& place) override {
    if (place.file == target_.file_) {
      if (!target_.first_number_) target_.first_number_ = place.first_number;
      for (std::uint64_t& number : numbers_) {
        number += place.first_number - *target_.first_number_ + 1;
      }
      target_.numbers_.append(numbers_.view());
    }
    numbers_.clear();
  }

 private:
  TargetFile& target_;
  Buffer<std::uint64_t> numbers_;
};

TargetFile::TargetFile(Job& job, Reading& reading, const std::string& path)
    : numbers_(mebibyte, job.temp) {
  auto* const paths = std::get_if<std::vector<std::string>>(&reading.origin);
  if (paths == nullptr) fail<UsageError>("--to needs the other documents to be in files too");
  file_ = paths->size();
  paths->push_back(path);
  if (job.settings.input.format == Format::files) {
    number_whole_files(job, path);
    return;
  }
  reading.make_analyzer = [this](std::unique_ptr<Analyzer> analyzer) {
    return std::make_unique<NumberingAnalyzer>(std::move(analyzer), *this);
  };
}

// Under -f files a batch can hold the files of several paths, and does not say where one path ends.
// So the target's documents are counted in a reading of their own.
void TargetFile::number_whole_files(const Job& job, const std::string& path) {
  std::error_code unreadable;  // the reader explains that
  if (path == "-" || std::filesystem::is_other(path, unreadable)) {
    fail<UsageError>("with -f files, --to is read twice; name a file or a folder, not a pipe");
  }
  struct Numbering final : RecordSink {
    explicit Numbering(SpillBuffer& into) : numbers(into) {}
    void add(const Record& /*record*/) override {
      ++count;
      numbers.append(bytes_of(std::span(&count, 1)));
    }
    SpillBuffer& numbers;
    std::uint64_t count = 0;
  } numbering(numbers_);

  Reader reader(std::vector{path}, job.settings.input, {}, plan_memory(job).read,
                [](std::string_view /*warning*/) {});
  RawBatch batch;
  for (Cut cut = reader.cut(batch); cut != Cut::end; cut = reader.cut(batch)) {
    check_stop(job.stop);
    if (cut == Cut::idle) continue;
    batch.parse(numbering);
    reader.settle(batch);
  }
}

}  // namespace tfidf::neighbours
