#include "analyses/patterns/masked_scan.hpp"

#include <memory>

#include "analyses/common/shown_document.hpp"

namespace tfidf {

class MaskingLane final : public ScanLane {
 public:
  MaskingLane(const MaskedScan& scan, Monitor& monitor)
      : scan_(scan), monitor_(monitor), masker_(scan.rules) {}

  void start() override {
    batch_.masked_lines_.clear();
    batch_.first_line_starts_.clear();
    batch_.lines_.clear();
    records_ = 0;
  }

  void add(const Record& record) override {
    ++records_;
    if (record.blank) return;
    const std::uint32_t index =
        batch_.masked_lines_.intern(Key::from_padded(masker_.mask(record.text)));
    const std::uint32_t number = scan_.naming == Naming::number ? record.number : record.line;
    if (batch_.masked_lines_.entries()[index].df++ == 0) {
      batch_.first_line_starts_.push_back(batch_.first_lines_.size());
      put_varint(batch_.first_lines_, number);
      Payload{record.id, record.text, record.fields}.put(batch_.first_lines_, false);
    }
    if (scan_.lists_lines) {
      put_varint(batch_.lines_, index);
      put_varint(batch_.lines_, number);
      Payload{record.id}.put(batch_.lines_, false);
    }
  }

  void commit(const InputPlace& place) override {
    batch_.first_number_ = scan_.naming == Naming::number ? place.first_number : place.first_line;
    batch_.file_name_ = scan_.naming == Naming::file_and_line ? place.file_name : "";
    scan_.commit(batch_);
    monitor_.documents_done += records_;
    monitor_.documents += records_;
    clear_and_shrink(batch_.first_lines_);
    clear_and_shrink(batch_.document_);
  }

 private:
  /// An unusually large record must not leave its copies in every lane that has met one.
  static void clear_and_shrink(Buffer<char>& text) {
    constexpr std::size_t usual_bytes = std::size_t{256} << 10;
    if (text.size() > usual_bytes) text = {};
    text.clear();
  }

  const MaskedScan& scan_;
  Monitor& monitor_;
  LineMasker masker_;
  MaskedBatch batch_;
  std::uint64_t records_ = 0;
};

std::string_view MaskedBatch::take_document(Unpacker& in) {
  Row row;
  row.number = first_number_ + in.varint();
  row.file_name = file_name_;
  row.take(in);
  document_.clear();
  ShownDocument::put(document_, row);
  return document_.view();
}

std::string_view MaskedBatch::first_line(std::size_t index) {
  Unpacker in(first_lines_.view().substr(first_line_starts_[index]));
  return take_document(in);
}

void MaskedBatch::walk_lines(
    const std::function<void(std::size_t index, std::string_view name)>& visit) {
  for (Unpacker in(lines_.view()); !in.done();) {
    const std::size_t index = in.varint();
    visit(index, take_document(in));
  }
}

void scan_masked_lines(Job& job, const MemoryPlan& plan, Reader& reader, const MaskedScan& scan) {
  const auto make_lane = [&] { return std::make_unique<MaskingLane>(scan, job.monitor); };
  run_scan_graph(job, plan, reader, {make_lane, "mask lines", "count lines"});
}

}  // namespace tfidf
