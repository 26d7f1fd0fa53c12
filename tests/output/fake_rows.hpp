// Drives a writer with rows that a test spells out.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "helpers/temp_dir.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"

namespace tfidf::testing {

struct FakeDocument {
  std::vector<Cell> cells;  ///< a cell's term is also its column
  std::optional<std::string> id;
  std::optional<std::string> label;
};

struct FakeResult {
  std::vector<std::string> terms;
  std::vector<FakeDocument> documents;
};

class FakeRows final : public Rows {
 public:
  FakeRows(const FakeResult& result, std::size_t first, std::size_t count)
      : result_(result), next_(first), end_(std::min(first + count, result.documents.size())) {
    for (const auto& term : result.terms) terms_.push_back({Key::from(term), 1, terms_.size()});
  }

  std::span<const BatchTerm> terms() const override { return terms_; }
  void put_back() override { --next_; }
  void explain() override {}

  const Row* next() override {
    if (next_ == end_) return nullptr;
    const FakeDocument& document = result_.documents[next_];
    cells_ = document.cells;
    fields_.clear();
    PackedFields::put(fields_, std::array<std::optional<std::string_view>, 1>{document.label});
    Unpacker packed(fields_.view());
    row_.id = document.id;
    row_.fields = PackedFields::take(packed);
    row_.number = next_ + 1;
    row_.index = next_;
    row_.cells = cells_;
    ++next_;
    return &row_;
  }

 private:
  const FakeResult& result_;
  std::size_t next_;
  std::size_t end_;
  std::vector<BatchTerm> terms_;
  std::vector<Cell> cells_;
  Buffer<char> fields_;
  Row row_;
};

struct FakeRun {
  std::size_t batch_rows = 1000;
  std::size_t lane_bytes = 1 << 20;
  std::size_t shared_bytes = 1 << 20;
  bool one_pass = false;
};

inline Shape shape_of(const FakeResult& result, bool one_pass) {
  Shape shape{.columns = result.terms.size()};
  shape.for_each_column = [&result](const auto& visit) {
    for (const auto& term : result.terms) visit({term, 2, 3, 0.25});
  };
  if (one_pass) return shape;
  std::size_t cells = 0;
  std::size_t longest_id = 0;
  for (const FakeDocument& document : result.documents) {
    cells += document.cells.size();
    longest_id = std::max(longest_id, document.id.value_or("").size());
  }
  shape.rows = shape.last_number = result.documents.size();
  shape.cells = cells;
  shape.longest_id = longest_id;
  return shape;
}

/// Uses two lanes, and prepares the later batch of each pair first.
inline void run_writer(const FakeResult& result, const OutputStyle& style, const OutputFiles& files,
                       const FakeRun& run = {}) {
  const TempDir directory;
  TempSpace temp{directory.path()};
  const auto writer = make_row_writer(style, files);
  writer->begin(shape_of(result, run.one_pass), {run.lane_bytes, run.shared_bytes, temp});
  {
    const auto early_lane = writer->make_lane();
    const auto late_lane = writer->make_lane();
    for (std::size_t at = 0; at < result.documents.size(); at += 2 * run.batch_rows) {
      FakeRows early(result, at, run.batch_rows);
      FakeRows late(result, std::min(at + run.batch_rows, result.documents.size()), run.batch_rows);
      late_lane->prepare(late);
      early_lane->prepare(early);
      early_lane->commit(early);
      late_lane->commit(late);
    }
  }
  writer->finish();
}

/// What `write` leaves in the file that it is given.
template <class Write>
std::string captured(Write write) {
  const TempDir directory;
  OutputFile file(directory.path("out"), "-o");
  write(file);
  file.commit();
  return directory.read("out");
}

inline std::string rendered(const FakeResult& result, const OutputStyle& style,
                            const FakeRun& run = {}) {
  return captured([&](OutputFile& file) { run_writer(result, style, {&file}, run); });
}

}  // namespace tfidf::testing
