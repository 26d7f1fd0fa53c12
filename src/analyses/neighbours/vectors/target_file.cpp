#include "analyses/neighbours/vectors/target_file.hpp"

#include <memory>
#include <utility>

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
  reading.make_analyzer = [this](std::unique_ptr<Analyzer> analyzer) {
    return std::make_unique<NumberingAnalyzer>(std::move(analyzer), *this);
  };
}

}  // namespace tfidf::neighbours
