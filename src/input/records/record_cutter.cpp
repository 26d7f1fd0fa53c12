// Cuts files at record boundaries.
//
// A syntax never sees more than `record_bytes` at once. A record is refused only if it starts at
// the front of that view and does not end within it, so whether a record is too large does not
// depend on where earlier batches were cut.
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "input/content/content_format.hpp"
#include "input/formats.hpp"
#include "input/parquet/parquet.hpp"
#include "input/records/cutter.hpp"
#include "input/records/syntax.hpp"
#include "options/spelling.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

/// Decides whether lines end in CR alone, or returns nothing if `start` is too short to tell. In
/// CSV, a lone CR in the first row is proof. Logs use CR to redraw a line, so other formats also
/// require that `start` has no LF.
std::optional<bool> sniff_lone_returns(std::string_view start, bool complete,
                                       const InputFormat& format) {
  const std::size_t line_feed = start.find('\n');
  if (line_feed == not_found && !complete) return std::nullopt;
  if (line_feed != not_found && !format.lone_return_ends_line) return false;
  const std::string_view line = start.substr(0, line_feed);
  return line.substr(0, line.find_last_not_of('\r') + 1).find('\r') != not_found;
}

class RecordCutter final : public Cutter {
 public:
  RecordCutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter)
      : plan_(plan), files_(std::move(files)), input_(plan.options.encoding, counter) {}

  Cut cut(BatchContents& contents, Deadline deadline) override {
    if (stage_ == Stage::closed) {
      if (const Cut opened = files_.open_next(input_, deadline); opened != Cut::ready)
        return opened;
      begin_file();
    }
    if (!input_.prepare(deadline)) return Cut::idle;
    contents.name = input_.name();
    contents.encoding = input_.encoding();
    while (stage_ != Stage::records) {
      if (!examine_start(contents) && !wait_for_more(deadline)) return Cut::idle;
      if (contents.parser) return Cut::ready;
    }
    return cut_records(contents, deadline);
  }

 private:
  enum class Stage { closed, format, line_ends, preamble, records };

  void begin_file() {
    if (const std::string refusal = files_.refusal(); !refusal.empty()) {
      fail("{}: {}", input_.name(), refusal);
    }
    if (is_parquet()) input_.open(parquet_rows(input_.release(), plan_));
    limits_ = plan_.limits;
    stage_ = Stage::format;
    view_size_ = limits_.batch_bytes;
  }

  bool is_parquet() const { return files_.current().content->is_parquet; }

  /// The rows of Parquet are JSON Lines, so they can also be read as tweets or as a log.
  void choose_format_of_rows() {
    const bool is_given = plan_.options.format || plan_.options.skip_retweets;
    if (!is_given) format_ = &input_format(Format::parquet);
    if (format_->is_json || format_->format == Format::log) return;
    fail("{}: this is a Parquet file, and not {}; remove --format", input_.name(),
         spell(format_->format));
  }

  /// Returns false if the content must decide, and too little of it has arrived.
  bool choose_format() {
    const std::string& path = files_.current().path;
    format_ = format_for(plan_.options, path);
    if (is_parquet()) {
      choose_format_of_rows();
    } else if (format_ != nullptr && format_->format == Format::parquet) {
      fail(
          "{}: this is not a Parquet file; get it again if a download failed, or give its --format",
          input_.name());
    } else if (needs_content(plan_.options, path)) {
      const Coverage coverage = input_.at_end()    ? Coverage::whole_file
                                : input_.stopped() ? Coverage::at_limit
                                                   : Coverage::partial;
      const auto start = judged_start(input_.bytes(), coverage, plan_);
      if (!start) return false;
      format_ = &input_format(format_by_content(*start, plan_, path));
    }
    admit_format();
    stage_ = Stage::line_ends;
    return true;
  }

  /// The options were checked and the memory divided before the file's content, or the name of an
  /// archive's member, was known.
  void admit_format() {
    if (format_->check_fields != nullptr) format_->check_fields(plan_);
    const Field* needed = plan_.needed_field();
    if (needed != nullptr && !format_->has_fields && !is_blank_text(input_.bytes()) &&
        files_.current().found == QueuedFile::Found::by_name) {
      throw UsageError(no_fields_message(*needed, input_.name(), format_->format));
    }
    // With no memory set aside for the JSON parser, a record and the parser's tables must together
    // fit in what a line may take.
    if (format_->is_json && !plan_.has_json_memory) {
      limits_.record_bytes = std::max<std::size_t>(limits_.record_bytes / 16, 1);
      limits_.batch_bytes = view_size_ = std::min(limits_.batch_bytes, limits_.record_bytes);
    }
  }

  /// Waits for at least one more byte. It also tries to double the buffered text, because each
  /// attempt to examine the start of the file begins again from its first byte.
  bool wait_for_more(Deadline deadline) {
    if (input_.error()) std::rethrow_exception(input_.error());
    const std::size_t held = input_.bytes().size();
    if (!input_.fill(held + 1, deadline)) return false;
    const std::size_t most = std::max(judged_bytes, limits_.record_bytes + 1);
    input_.fill(std::min(2 * held, most), std::chrono::steady_clock::now());
    return true;
  }

  /// Advances to the next stage, or returns false if that needs more bytes.
  bool examine_start(BatchContents& contents) {
    if (stage_ == Stage::preamble) return read_preamble(contents);
    if (stage_ == Stage::format) return choose_format();
    const std::string_view start = input_.bytes().substr(0, judged_bytes);
    const bool complete = input_.at_end() || start.size() == judged_bytes;
    const auto lone_returns = sniff_lone_returns(start, complete, *format_);
    if (!lone_returns) return false;
    if (*lone_returns) input_.treat_returns_as_line_ends();
    syntax_ = format_->make_syntax(plan_);
    stage_ = Stage::preamble;
    return true;
  }

  bool read_preamble(BatchContents& contents) {
    const std::string_view start = input_.bytes().substr(0, limits_.record_bytes);
    const Coverage coverage = start.size() < input_.bytes().size() ? Coverage::at_limit
                              : input_.at_end()                    ? Coverage::whole_file
                                                                   : Coverage::partial;
    auto preamble = syntax_->read_preamble(start, coverage);
    if (!preamble && coverage == Coverage::partial) return false;
    if (!preamble) refuse(contents, "the header");
    if (plan_.originals && !(coverage == Coverage::whole_file && is_blank_text(start))) {
      plan_.originals->on_file({input_.name(), format_->format, start.substr(0, preamble->size),
                                std::move(preamble->columns), input_.has_utf8_mark()});
    }
    input_.move_to(contents.bytes, preamble->size);
    contents.parser = std::move(preamble->parser);
    stage_ = Stage::records;
    return true;
  }

  /// Whether another batch may read its bytes from the file by itself. Such a batch keeps the file
  /// open, so many threads could use up the file descriptors.
  bool may_lend_file() {
    std::erase_if(lent_files_, [](const auto& file) { return file.expired(); });
    return lent_files_.size() < files_.most_kept_open();
  }

  Cut cut_records(BatchContents& contents, Deadline deadline) {
    if (syntax_->cuts_by_tail() && may_lend_file()) {
      const auto last_end = [&](std::string_view tail) { return syntax_->last_record_end(tail); };
      if (auto range = input_.skip_records(limits_.batch_bytes, last_end)) {
        if (lent_files_.empty() || lent_files_.back().lock() != range->file) {
          lent_files_.emplace_back(range->file);
        }
        contents.range = std::move(*range);
        contents.piece_cutter = syntax_->make_piece_cutter();
        contents.parser = syntax_->make_parser({}, false);
        return Cut::ready;
      }
    }
    while (true) {
      const bool in_time = input_.fill(view_size_ + 1, deadline);
      const std::string_view view = input_.bytes().substr(0, view_size_);
      const bool sees_all = view.size() == input_.bytes().size();
      if (sees_all && input_.at_end()) return fill_batch(contents, view, true);
      const std::size_t size = view.size() > searched_ ? syntax_->whole_records(view) : 0;
      if (size > 0) return fill_batch(contents, view.substr(0, size), false);
      if (view.size() > searched_) last_arrival_ = std::chrono::steady_clock::now();
      searched_ = view.size();
      if (!in_time) {
        const std::size_t lines = has_fallen_silent() ? whole_lines(view) : 0;
        return lines > 0 ? fill_batch(contents, view.substr(0, lines), false) : Cut::idle;
      }
      if (sees_all) std::rethrow_exception(input_.error());
      if (view_size_ == limits_.record_bytes) refuse(contents, syntax_->describe_record(view));
      view_size_ = std::min(2 * view_size_, limits_.record_bytes);
    }
  }

  bool has_fallen_silent() const {
    return plan_.is_followed && syntax_->ends_records_at_silence() &&
           std::chrono::steady_clock::now() - last_arrival_ >= std::chrono::seconds(1);
  }

  Cut fill_batch(BatchContents& contents, std::string_view records, bool last) {
    contents.parser = syntax_->make_parser(records, last);
    contents.ends_file = last;
    input_.move_to(contents.bytes, records.size());
    view_size_ = limits_.batch_bytes;
    searched_ = 0;
    if (last) stage_ = Stage::closed;
    return Cut::ready;
  }

  /// Refuses a record that is too large. The exception stops the reading, but the message that the
  /// user sees comes from the batch's parser, because only then is the line number known.
  [[noreturn]] void refuse(BatchContents& contents, std::string_view what) const {
    std::string message = too_large_message(what, limits_);
    if (limits_.record_bytes < plan_.limits.record_bytes) message += ", or use --format json";
    contents.parser = [message](std::string_view, ParserOutput&) { throw Error(message); };
    throw Error(message);
  }

  const ReadPlan& plan_;
  FileQueue files_;
  InputBuffer input_;
  std::vector<std::weak_ptr<const File>> lent_files_;  ///< those that batches may hold open
  Stage stage_ = Stage::closed;
  ReadLimits limits_;  ///< for the current file
  const InputFormat* format_ = nullptr;
  std::unique_ptr<Syntax> syntax_;
  std::chrono::steady_clock::time_point last_arrival_;
  std::size_t view_size_ = 0;  ///< grows from `batch_bytes` while no record ends in view
  std::size_t searched_ = 0;   ///< the length of the prefix in which no record ends
};

}  // namespace

std::unique_ptr<Cutter> record_cutter(const ReadPlan& plan, FileQueue files, ByteCounter& counter) {
  return std::make_unique<RecordCutter>(plan, std::move(files), counter);
}

}  // namespace tfidf
