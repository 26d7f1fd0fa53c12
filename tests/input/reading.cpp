#include "input/reading.hpp"

#include <sstream>
#include <utility>

#include "input/bytes/search.hpp"
#include "support/text.hpp"

namespace tfidf::testing {
namespace {

/// Keeps the records of one batch until their numbers are known.
class Collector final : public RecordSink {
 public:
  void add(const Record& record) override {
    std::string rest = "=" + std::string(record.blank ? "(blank)" : record.text);
    for (const auto& field : record.fields) {
      if (field) rest += "|field=" + std::string(*field);
    }
    kept_.push_back({record.number, record.line, std::optional<std::string>(record.id), rest});
  }

  void move_to(Reading& reading, const InputPlace& place) {
    for (const Kept& kept : std::exchange(kept_, {})) {
      reading.documents.push_back(
          kept.id.value_or(std::to_string(place.first_number + kept.number)) + kept.rest);
      reading.lines.push_back(place.first_line + kept.line);
      reading.all_utf8 = reading.all_utf8 && is_utf8(reading.documents.back());
    }
  }

 private:
  struct Kept {
    std::uint32_t number;
    std::uint32_t line;
    std::optional<std::string> id;
    std::string rest;
  };
  std::vector<Kept> kept_;
};

}  // namespace

Reading read_all(Origin origin, const InputOptions& options, const ReadLimits& limits,
                 std::vector<FieldRequest> fields) {
  if (options.group_by) fields.push_back({"--group-by", *options.group_by});
  Reading reading;
  Reader reader({{std::move(origin), options}}, fields, limits,
                [&](std::string_view message) { (reading.warnings += message) += '\n'; });
  RawBatch batch;
  Collector collector;
  try {
    for (Cut cut = Cut::idle; cut != Cut::end;) {
      cut = reader.cut(batch);
      if (cut != Cut::ready) continue;
      batch.parse(collector);
      collector.move_to(reading, reader.settle(batch));
    }
    reader.finish();
  } catch (const Error& error) {
    // A failed run has no result, and how far it came depends on the cuts.
    reading.documents.clear();
    reading.lines.clear();
    reading.failure = error.what();
  }
  return reading;
}

Reading read_bytes(std::string_view bytes, const InputOptions& options, const ReadLimits& limits) {
  std::istringstream stream{std::string(bytes)};
  return read_all(&stream, options, limits);
}

}  // namespace tfidf::testing
