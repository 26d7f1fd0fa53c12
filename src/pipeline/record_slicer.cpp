#include "pipeline/record_slicer.hpp"

#include <algorithm>
#include <span>
#include <typeinfo>

#include "counts/batch/batch_counter.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

/// Opens a record that was set aside. Its id, fields and text follow.
struct WaitingRecord {
  std::uint64_t size;
  std::uint32_t number;
  std::uint32_t line;
};

void put_optional(Buffer<char>& out, const std::optional<std::string_view>& value) {
  put_varint(out, value ? 1 : 0);
  if (value) put_string(out, *value);
}

std::optional<std::string_view> take_optional(Unpacker& in) {
  return in.varint() != 0 ? std::optional(in.string()) : std::nullopt;
}

}  // namespace

void RecordSlicer::start(Job& job, const MemoryPlan& plan, std::size_t batch_bytes) {
  job_ = &job;
  batch_bytes_ = batch_bytes;
  const std::size_t usual = plan.read.batch_bytes;
  room_ = std::min(std::max(batch_bytes, usual) + usual / 4, usual * plan.lanes.units + 1);
  line_limit_ = plan.lanes_bytes + 2 * plan.read.record_bytes;
  used_ = line_bytes_ = next_offset_ = 0;
  waiting_.reset();
}

void RecordSlicer::set_aside(const Record& record) {
  if (line_bytes_ > line_limit_) fail_as_too_large(line_limit_);
  if (!waiting_) waiting_.emplace(batch_bytes_ + 64 * kibibyte, job_->temp);
  scratch_.clear();
  put_varint(scratch_, record.blank ? 1 : 0);
  put_optional(scratch_, record.id);
  put_varint(scratch_, record.fields.size());
  for (const auto& field : record.fields) put_optional(scratch_, field);
  const WaitingRecord head{scratch_.size() + record.text.size(), record.number, record.line};
  waiting_->append(bytes_of(std::span(&head, 1)));
  waiting_->append(scratch_.view());
  waiting_->append(record.text);
}

Record RecordSlicer::unpack(std::string_view bytes) {
  Unpacker in(bytes);
  Record record;
  record.blank = in.varint() != 0;
  record.id = take_optional(in);
  fields_.resize(in.varint());
  for (auto& field : fields_) field = take_optional(in);
  record.fields = fields_;
  record.text = in.rest();
  return record;
}

void RecordSlicer::next_slice(const Visitor<Record>& visit) {
  used_ = 0;
  while (next_offset_ < waiting_->size()) {
    const auto head = Unpacker(waiting_->read(next_offset_, sizeof(WaitingRecord), scratch_))
                          .fixed<WaitingRecord>();
    Record record = unpack(waiting_->read(next_offset_ + sizeof head, head.size, scratch_));
    record.number = head.number;
    record.line = head.line;
    if (!fits(record, value_bytes(record))) return;
    next_offset_ += sizeof head + head.size;
    give(record, visit);
  }
  waiting_.reset();
  scratch_ = {};
}

void RecordSlicer::give(const Record& record, const Visitor<Record>& visit) {
  try {
    visit(record);
  } catch (const Error& error) {
    // A batch of whole files has each file's name as its id.
    const bool is_file = job_->settings.input.format == Format::files && record.id;
    const std::string place =
        is_file ? fmt::format("{}:1", *record.id) : place_.name_of_line(record.line);
    waiting_.reset();
    if (typeid(error) != typeid(Error)) throw;
    fail("{}: {}", place, error.what());
  }
}

}  // namespace tfidf
