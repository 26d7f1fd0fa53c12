#include "input/logs/record_splitter.hpp"

#include "input/bytes/search.hpp"
#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

/// A line this long starts a record whatever it holds. Otherwise a record could end only once all
/// of the next line was in memory beside it.
constexpr std::size_t long_line_bytes = 64 * kibibyte;

}  // namespace

RecordSplitter::RecordSplitter(const Regex* record_start) {
  if (record_start != nullptr) matcher_.emplace(*record_start);
}

void RecordSplitter::read_line(std::string_view bytes) {
  std::string_view rest = bytes;
  line_ = &unwrapper_.unwrap(take_line(rest));
  shape_ = shape_of(line_->content);
  line_bytes_ = bytes.substr(0, bytes.size() - rest.size());
}

bool RecordSplitter::continues(TraceFollower& follower, std::string_view below) {
  if (matcher_) return !matches_start();
  if (line_->writer != writer_ || line_bytes_.size() >= long_line_bytes) return false;
  std::string_view next;
  if (!below.empty() && TraceFollower::needs_next(*line_, shape_)) {
    const std::size_t size = below.size();
    const LogLine& line = neighbour_.unwrap(take_line(below));
    if (line.writer == writer_ && size - below.size() < long_line_bytes) next = line.content;
  }
  return follower.accept(*line_, shape_, next);
}

void RecordSplitter::copy_text() {
  if (!is_copied_) text_.assign(record_.text);
  is_copied_ = true;
}

// The functions of this folder that run for every line are flattened. GCC stops inlining in so
// large a unit, and would call a function even to compare two bytes.
[[gnu::flatten]] const LogRecord& RecordSplitter::gather(std::string_view& bytes, bool takes_all) {
  if (line_bytes_.data() != bytes.data() || line_bytes_.empty()) read_line(bytes);
  bytes.remove_prefix(line_bytes_.size());
  record_ = {.text = line_->body,
             .head_size = line_->body.size(),
             .prefix_size = line_->body.size() - line_->content.size(),
             .stamp = line_->stamp,
             .service = line_->service,
             .json_wrapper = line_->in_json ? line_->raw : std::string_view(),
             .lines = 1};
  if (matcher_ && !has_matched_) has_matched_ = matches_start();
  if (writer_ != line_->writer) writer_ = line_->writer;
  is_copied_ = false;
  if (line_->in_json) copy_text();
  TraceFollower follower(*line_, shape_);
  std::size_t size = record_.text.size();  // up to the last line that is not blank
  bool in_head = true;
  for (; !bytes.empty(); bytes.remove_prefix(line_bytes_.size()), ++record_.lines) {
    const bool was_cut = line_->is_cut;
    read_line(bytes);
    const bool is_part = was_cut && line_->writer == writer_;
    if (is_part) {
      follower.add(shape_);
    } else if (!takes_all && !continues(follower, bytes.substr(line_bytes_.size()))) {
      break;
    }
    const std::string_view body = line_->body;
    if (!is_copied_ && !is_part && body.data() == record_.text.data() + record_.text.size() + 1) {
      record_.text = {record_.text.data(), body.data() + body.size()};
    } else {
      copy_text();
      text_.append(is_part ? "" : "\n").append(body);
    }
    if (shape_ != LineShape::blank) size = is_copied_ ? text_.size() : record_.text.size();
    in_head = in_head && is_part;
    if (in_head) record_.head_size = size;
  }
  if (bytes.empty()) line_bytes_ = {};
  record_.text = (is_copied_ ? pad(text_) : record_.text).substr(0, size);
  return record_;
}

const LogRecord& RecordSplitter::take(std::string_view& bytes) {
  return gather(bytes, false);
}

const LogRecord& RecordSplitter::join(std::string_view bytes) {
  return gather(bytes, true);
}

std::size_t RecordSplitter::last_sure_start(std::string_view bytes) {
  const auto start_of_line_before = [&](std::size_t end) {
    return end == 0 ? 0 : whole_lines(bytes.substr(0, end - 1));
  };
  std::size_t start = start_of_line_before(whole_lines(bytes));
  // The first line may lack its start, so it cannot serve as the line above.
  for (std::size_t above = 0; (above = start_of_line_before(start)) > 0; start = above) {
    std::string_view rest = bytes.substr(above);
    const LogLine& previous = neighbour_.unwrap(take_line(rest));
    read_line(rest);
    line_bytes_ = {};
    if (previous.is_cut) continue;
    if (matcher_) {
      if (matches_start()) return start;
    } else if (!TraceFollower::needs_next(*line_, shape_) &&
               !TraceFollower::after(shape_of(previous.content)).accept(*line_, shape_, {})) {
      return start;
    }
  }
  return 0;
}

std::size_t RecordSplitter::whole_records(std::string_view bytes) {
  const std::string_view lines = bytes.substr(0, whole_lines(bytes));
  std::size_t whole = 0;
  try {
    whole = last_sure_start(lines);
    line_bytes_ = {};
    for (std::string_view rest = lines.substr(whole); !rest.empty();) {
      take(rest);
      if (rest.empty()) {
        const bool long_line_follows = bytes.size() - lines.size() >= long_line_bytes;
        if (long_line_follows && !matcher_ && !line_->is_cut) whole = lines.size();
        break;
      }
      const bool is_last_line = line_bytes_.size() == rest.size();
      const bool is_undecided = is_last_line && !matcher_ && rest.size() < long_line_bytes &&
                                TraceFollower::needs_next(*line_, shape_);
      if (!is_undecided) whole = lines.size() - rest.size();
    }
  } catch (const Error&) {
    whole = lines.size();  // the parser fails on the same line, and knows its number
  }
  line_bytes_ = {};
  return whole;
}

}  // namespace tfidf
