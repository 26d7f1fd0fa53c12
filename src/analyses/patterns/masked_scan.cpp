#include "analyses/patterns/masked_scan.hpp"

#include <memory>
#include <utility>

#include "analyses/common/shown_document.hpp"
#include "analyses/patterns/baseline.hpp"
#include "analyses/patterns/last_stamp.hpp"
#include "analyses/patterns/record_masker.hpp"
#include "analyses/patterns/shape_memo.hpp"
#include "input/logs/ascii.hpp"
#include "input/logs/log_level.hpp"
#include "input/record_times.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

enum LogField : std::size_t { level_field, time_field, status_field };

constexpr std::size_t longest_kept_value = 1024;

/// 0 for a value that is no HTTP status.
std::uint8_t class_of_status(std::string_view status) {
  const bool is_status = status.size() == 3 && status[0] >= '1' && status[0] <= '5' &&
                         ascii::skip(status, 0, ascii::is_digit) == 3;
  return is_status ? status[0] - '0' : 0;
}

std::uint16_t day_without_year(RecordTime time) {
  constexpr std::int64_t day_seconds = 86'400;
  return time.lacks_year() ? 1 + time.written().wall / day_seconds % 366 : 0;
}

}  // namespace

EntryKey::EntryKey(std::string_view bytes)
    : masked_line(bytes.substr(0, bytes.size() - sizeof(Tag))),
      tag(Unpacker(bytes.substr(masked_line.size())).fixed<Tag>()) {}

void EntryTimes::add(RecordTime time) {
  if (time.empty()) return;
  if (first.empty() || time.is_written_before(first)) first = time;
  if (last.empty() || last.is_written_before(time)) last = time;
}

std::vector<FieldRequest> log_field_requests(std::vector<FieldRequest> shown,
                                             const InputOptions& options) {
  const auto usual = [](const char* name) {
    return FieldRequest{.name = name, .some_files_may_lack = true, .optional = true};
  };
  FieldRequest time = time_field_request(options);
  time.optional = !options.time;
  shown.insert(shown.end(), {usual("level"), time, usual("status")});
  return shown;
}

class MaskingLane final : public ScanLane {
 public:
  MaskingLane(const MaskedScan& scan, Job& job, std::uint64_t& timeless)
      : scan_(scan),
        reading_(scan.reading),
        is_log_(reading_.options.format == Format::log),
        monitor_(job.monitor),
        all_timeless_(timeless),
        masker_(scan.rules),
        times_({reading_.options.time_format, job.settings.terms.locale}),
        years_(reading_.new_times ? reading_.new_times : time_range_of(reading_.options)) {}

  void start() override {
    memo_.clear();
    batch_.keys_.clear();
    batch_.entries_.clear();
    batch_.lines_.clear();
    batch_.line_count_ = records_ = timeless_ = 0;
  }

  // GCC stops inlining in so large a unit, unless it is told to.
  [[gnu::flatten]] void add(const Record& record) override {
    ++records_;
    if (record.blank) return;
    const std::optional<WrittenTime> written = time_of(record);
    const RecordTime time = written ? RecordTime(*written, times_.zone()) : RecordTime();
    EntryKey::Tag tag{.day = day_without_year(time), .is_old = reading_.is_old};
    if (reading_.new_times) {
      if (!written) {
        ++timeless_;
        return;
      }
      tag.is_old = reading_.new_times->contains(*written, times_.zone()) ? 0 : 1;
    }
    classify(record, tag.record_class);
    const auto [index, values] = entry_of(record.text, tag);
    const std::uint32_t number = reading_.naming == Naming::number ? record.number : record.line;
    if (batch_.keys_.entries()[index].df++ == 0) {
      batch_.entries_.push_back({batch_.first_lines_.size(), batch_.line_count_, {}});
      put_varint(batch_.first_lines_, number);
      Payload{record.id, record.text,
              record.fields.first(std::min(reading_.shown_fields, record.fields.size()))}
          .put(batch_.first_lines_, false);
      refuse_baseline_as_text(record.text);
    }
    batch_.entries_[index].times.add(time);
    ++batch_.line_count_;
    if (scan_.detail == LineDetail::none) return;
    put_varint(batch_.lines_, index);
    put_fixed(batch_.lines_, time);
    values_.clear();
    for (const std::string_view value : values) {
      put_string(values_, utf8_prefix(value, longest_kept_value));
    }
    put_string(batch_.lines_, values_);
    put_varint(batch_.lines_, number);
    Payload{record.id}.put(batch_.lines_, false);
  }

  void commit(const InputPlace& place) override {
    batch_.first_number_ =
        reading_.naming == Naming::number ? place.first_number : place.first_line;
    batch_.file_name_ = reading_.naming == Naming::file_and_line ? place.file_name : "";
    scan_.commit(batch_);
    monitor_.documents_done += records_;
    monitor_.documents += records_;
    all_timeless_ += timeless_;
    clear_and_shrink(batch_.first_lines_);
    clear_and_shrink(batch_.document_);
  }

 private:
  struct MaskedRecord {
    std::uint32_t index;                       ///< of its key in the batch
    std::span<const std::string_view> values;  ///< empty unless they are kept
  };

  std::optional<std::string_view> field(const Record& record, LogField which) const {
    return record.field(reading_.shown_fields + which);
  }

  // Under -f log the reader has already looked everywhere. Any other format has only its columns,
  // and a line that was put into one still has its own time and level.

  std::optional<WrittenTime> time_of(const Record& record) {
    const std::optional<std::string_view> value = field(record, time_field);
    if (!value && is_log_) return std::nullopt;
    if (!value) return exact(times_.find_in_head(record.text));
    if (last_stamp_.matches(*value)) return last_time_;
    last_time_ = exact(times_.parse(*value));
    // Only --at needs the fraction of a second.
    last_stamp_.set(*value, last_time_ && last_time_->nanoseconds != 0 && !reading_.new_times);
    return last_time_;
  }

  std::optional<WrittenTime> exact(const Stamp& stamp) const {
    if (reading_.new_times && stamp.is_refused()) throw Error(explain_flaw(stamp));
    if (years_ && stamp.time && !stamp.time->has_year) return years_->with_year(*stamp.time);
    return stamp.time;
  }

  void classify(const Record& record, RecordClass& record_class) const {
    std::optional<LogLevel> level;
    if (const auto value = field(record, level_field)) {
      level = parse_level(*value);
    } else if (!is_log_) {
      level = find_level(record.text);
    }
    record_class.status_class = class_of_status(field(record, status_field).value_or(""));
    record_class.severity = severity_of(level);
  }

  MaskedRecord entry_of(std::string_view text, EntryKey::Tag tag) {
    const bool keeps_values = scan_.detail == LineDetail::values;
    const std::string_view tag_bytes = bytes_of(std::span(&tag, 1));
    const bool may_be_request = (!is_log_ || tag.record_class.status_class != 0) &&
                                text.find('"') != std::string_view::npos;
    if (const auto known = may_be_request ? std::nullopt : memo_.find(text, tag_bytes)) {
      return {*known, keeps_values ? memo_.values() : std::span<const std::string_view>()};
    }
    LineMasker& line = masker_.mask(text, may_be_request, tag.record_class);
    const std::uint32_t index = batch_.keys_.intern(Key::from_padded(line.finish(tag_bytes)));
    const auto values = line.values().first(keeps_values ? line.values().size() : 0);
    if (masker_.ignored_digits()) memo_.remember(index, values);
    return {index, values};
  }

  /// An unusually large record must not leave its copies in every lane that has met one.
  static void clear_and_shrink(Buffer<char>& text) {
    constexpr std::size_t usual_bytes = std::size_t{256} << 10;
    if (text.size() > usual_bytes) text = {};
    text.clear();
  }

  const MaskedScan& scan_;
  const LogReading& reading_;
  bool is_log_;
  Monitor& monitor_;
  std::uint64_t& all_timeless_;
  RecordMasker masker_;
  ShapeMemo memo_;  ///< it gives the index of a key, so it lasts for one batch
  TimeReader times_;
  std::optional<TimeRange> years_;  ///< a time with no year takes the one nearest to this
  LastStamp last_stamp_;
  std::optional<WrittenTime> last_time_;
  MaskedBatch batch_;
  std::string values_;
  std::uint64_t records_ = 0;
  std::uint64_t timeless_ = 0;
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
  Unpacker in(first_lines_.view().substr(entries_[index].first_line_start));
  return take_document(in);
}

void MaskedBatch::walk_lines(const std::function<void(std::size_t, const ListedLine&)>& visit) {
  for (Unpacker in(lines_.view()); !in.done();) {
    const std::size_t index = in.varint();
    visit(index, {in.fixed<RecordTime>(), in.string(), take_document(in)});
  }
}

std::uint64_t scan_masked_lines(Job& job, const MemoryPlan& plan, Reader& reader,
                                const MaskedScan& scan) {
  std::uint64_t timeless = 0;
  const auto make_lane = [&] { return std::make_unique<MaskingLane>(scan, job, timeless); };
  run_scan_graph(job, plan, reader, {make_lane, "mask lines", "count lines"});
  return timeless;
}

}  // namespace tfidf
