// Cuts files at record boundaries.
//
// A syntax is never shown more than `record_bytes` at once, and a record is refused only when it
// is first in view and still has no end. So the limit does not depend on where batches were cut.
#include <algorithm>
#include <utility>

#include "input/formats.hpp"
#include "input/records/cutter.hpp"
#include "input/records/syntax.hpp"
#include "support/size.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

constexpr std::size_t sniffed_bytes = 64 * kibibyte;

/// Whether lines end in CR alone; nothing if `start` is too short to tell. A lone CR proves it in
/// a table's first row, but logs use it to redraw a line, so elsewhere there must be no LF in
/// sight.
std::optional<bool> sniff_lone_returns(std::string_view start, bool complete,
                                       const InputFormat& format) {
  const std::size_t line_feed = start.find('\n');
  if (line_feed == not_found && !complete) return std::nullopt;
  if (line_feed != not_found && !format.lone_return_ends_line) return false;
  const std::string_view line = start.substr(0, line_feed);
  return line.substr(0, line.find_last_not_of('\r') + 1).find('\r') != not_found;
}

/// UTF-16 without a mark is valid UTF-8 as long as it is Latin, with a NUL beside each letter.
std::string_view sniff_unmarked_utf16(std::string_view start) {
  const std::string_view line = take_line(start);
  if (line.size() < 4) return {};
  if (line[0] != 0 && line[1] == 0 && line[2] != 0 && line[3] == 0) return "utf-16le";
  if (line[0] == 0 && line[1] != 0 && line[2] == 0 && line[3] != 0) return "utf-16be";
  return {};
}

class RecordCutter final : public Cutter {
 public:
  RecordCutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter)
      : plan_(plan), files_(std::move(files)), window_(plan.options.encoding, counter) {}

  Cut cut(BatchContents& contents, Deadline deadline) override {
    if (stage_ == Stage::closed && !open_next()) return Cut::end;
    if (!window_.prepare(deadline)) return Cut::idle;
    contents.file = index_;
    contents.name = window_.name();
    contents.encoding = window_.encoding();
    while (stage_ != Stage::records) {
      if (!examine_start(contents) && !wait_for_more(deadline)) return Cut::idle;
      if (contents.parser) return Cut::ready;
    }
    return cut_records(contents, deadline);
  }

 private:
  enum class Stage { closed, format, line_ends, preamble, records };

  bool open_next() {
    auto entry = files_.next();
    if (!entry) return false;
    index_ = entry->index;
    format_ = format_for(plan_.options, entry->path);
    window_.open(std::move(entry->input));
    stage_ = Stage::format;
    view_size_ = plan_.limits.batch_bytes;
    return true;
  }

  /// Doubles what is held if it can, because each look at the start begins afresh.
  bool wait_for_more(Deadline deadline) {
    if (window_.error()) std::rethrow_exception(window_.error());
    const std::size_t held = window_.bytes().size();
    if (!window_.fill(held + 1, deadline)) return false;
    const std::size_t most = std::max(sniffed_bytes, plan_.limits.record_bytes + 1);
    window_.fill(std::min(2 * held, most), std::chrono::steady_clock::now());
    return true;
  }

  /// Moves on by a stage, or returns false if that takes more bytes.
  bool examine_start(BatchContents& contents) {
    if (stage_ == Stage::preamble) return read_preamble(contents);
    const std::string_view start = window_.bytes().substr(0, sniffed_bytes);
    const bool complete = window_.at_end() || start.size() == sniffed_bytes;
    if (stage_ == Stage::format) {
      if (format_ == nullptr) {
        const std::string_view text = trim_space(start);
        if (text.empty() && !complete) return false;
        format_ = &sniff_format(text);
      }
      stage_ = Stage::line_ends;
      return true;
    }
    const auto lone_returns = sniff_lone_returns(start, complete, *format_);
    if (!lone_returns) return false;
    check_is_text(start, contents);
    if (*lone_returns) window_.treat_returns_as_line_ends();
    syntax_ = format_->make_syntax(plan_);
    stage_ = Stage::preamble;
    return true;
  }

  void check_is_text(std::string_view start, BatchContents& contents) const {
    if (start.starts_with("PK\3\4")) {
      fail("{}: this is a ZIP archive or a workbook; unpack it, or save it as CSV", window_.name());
    }
    const std::string_view likely = sniff_unmarked_utf16(start);
    if (likely.empty() || window_.encoding() != utf8_name || plan_.options.encoding) return;
    contents.parser = [likely](std::string_view /*bytes*/, Emitter& emitter) {
      emitter.damage(Damage::invalid_bytes,
                     fmt::format("every other byte is NUL; try --encoding {}", likely));
    };
  }

  bool read_preamble(BatchContents& contents) {
    const std::string_view start = window_.bytes().substr(0, plan_.limits.record_bytes);
    const Shown shown = start.size() < window_.bytes().size() ? Shown::most_allowed
                        : window_.at_end()                    ? Shown::all
                                                              : Shown::part;
    auto preamble = syntax_->begin(start, shown);
    if (!preamble && shown == Shown::part) return false;
    if (!preamble) refuse(contents, "the header");
    window_.move_to(contents.bytes, preamble->size);
    contents.parser = std::move(preamble->parser);
    stage_ = Stage::records;
    return true;
  }

  Cut cut_records(BatchContents& contents, Deadline deadline) {
    const ReadLimits& limits = plan_.limits;
    if (syntax_->cuts_at_any_line()) {
      if (auto extent = window_.skip_lines(limits.batch_bytes)) {
        contents.extent = std::move(*extent);
        contents.parser = syntax_->take({}, false);
        return Cut::ready;
      }
    }
    while (true) {
      const bool in_time = window_.fill(view_size_ + 1, deadline);
      const std::string_view view = window_.bytes().substr(0, view_size_);
      const bool sees_all = view.size() == window_.bytes().size();
      if (sees_all && window_.at_end()) return give(contents, view, true);
      const std::size_t size = view.size() > searched_ ? syntax_->whole_records(view) : 0;
      if (size > 0) return give(contents, view.substr(0, size), false);
      searched_ = view.size();
      if (!in_time) return Cut::idle;
      if (sees_all) std::rethrow_exception(window_.error());
      if (view_size_ == limits.record_bytes) refuse(contents, syntax_->describe_record(view));
      view_size_ = std::min(2 * view_size_, limits.record_bytes);
    }
  }

  Cut give(BatchContents& contents, std::string_view records, bool last) {
    contents.parser = syntax_->take(records, last);
    contents.ends_file = last;
    window_.move_to(contents.bytes, records.size());
    view_size_ = plan_.limits.batch_bytes;
    searched_ = 0;
    if (last) stage_ = Stage::closed;
    return Cut::ready;
  }

  /// The parser fails in its turn, when the line is known. The exception ends the input.
  [[noreturn]] void refuse(BatchContents& contents, std::string_view what) const {
    const std::string message = too_large_message(what, plan_.limits);
    contents.parser = [message](std::string_view, Emitter&) { throw Error(message); };
    throw Error(message);
  }

  const ReadPlan& plan_;
  FileQueue files_;
  Window window_;
  Stage stage_ = Stage::closed;
  std::uint32_t index_ = 0;
  const InputFormat* format_ = nullptr;
  std::unique_ptr<Syntax> syntax_;
  std::size_t view_size_ = 0;  ///< grows from `batch_bytes` while no record ends in view
  std::size_t searched_ = 0;   ///< bytes in which no record ends
};

}  // namespace

std::unique_ptr<Cutter> record_cutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter) {
  return std::make_unique<RecordCutter>(plan, std::move(files), counter);
}

}  // namespace tfidf
