#include "input/lines/lines.hpp"

#include <algorithm>
#include <utility>

#include "input/lines/record_start.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

void parse_lines(std::string_view bytes, ParserOutput& output) {
  while (!bytes.empty()) {
    const std::size_t size = whole_lines(bytes.substr(0, ParserOutput::piece_bytes));
    if (size == 0) {
      output.add_text(output.take_record_line(bytes), false);
      output.next_lines();
      continue;
    }
    std::string_view lines = bytes.substr(0, size);
    bytes.remove_prefix(size);
    const bool valid = is_valid_text(lines);
    if (valid && output.try_to_add_lines(lines)) continue;
    for (; !lines.empty(); output.next_lines())
      output.add_text(output.take_record_line(lines), valid);
  }
}

void parse_multiline_records(std::string_view bytes, ParserOutput& output, bool ends_file) {
  StartMatcher matcher(*output.plan().record_start);
  const bool valid = is_valid_text(bytes);
  std::string_view block;
  std::size_t lines = 0;
  bool has_start = false;
  const auto add_block = [&] {
    if (lines == 0) return;
    output.add_text(block, valid);
    output.skip_numbers(lines - 1);
    output.next_lines(std::exchange(lines, 0));
  };
  while (!bytes.empty()) {
    const std::string_view line = take_line(bytes);
    bool starts = true;
    try {
      starts = matcher.starts_record(line, valid);
    } catch (const Error&) {
      add_block();  // so that the error gets this line's number
      throw;
    }
    if (starts) add_block();
    has_start = has_start || starts;
    block = {lines++ == 0 ? line.data() : block.data(), line.data() + line.size()};
    output.begin_record({block.data(), bytes.data()});
  }
  // Every batch after a file's first begins with a match of --record-start. So if the last batch
  // has no match, it is the whole file.
  if (std::string_view rest = block; ends_file && !has_start) {
    check_unmatched_lines(lines, take_line(rest));
  }
  add_block();
}

class LinesSyntax final : public Syntax {
 public:
  explicit LinesSyntax(const ReadPlan& plan) {
    if (plan.record_start) matcher_.emplace(*plan.record_start);
  }

  std::optional<Preamble> read_preamble(std::string_view /*start*/,
                                        Coverage /*coverage*/) override {
    return Preamble{};
  }

  std::size_t whole_records(std::string_view bytes) override {
    std::size_t end = whole_lines(bytes);
    if (!matcher_) return end;
    while (end > 0) {
      const std::size_t start = whole_lines(bytes.substr(0, end - 1));
      std::string_view rest = bytes.substr(start);
      try {
        if (start > 0 && matcher_->starts_record(take_line(rest), false)) return start;
      } catch (const Error&) {
        return end;  // the parser fails on this line too, and knows its number
      }
      end = start;
    }
    return 0;
  }

  bool cuts_by_tail() const override { return !matcher_; }

  BatchParser make_parser(std::string_view /*bytes*/, bool last) override {
    if (!matcher_) return parse_lines;
    return [last](std::string_view bytes, ParserOutput& output) {
      parse_multiline_records(bytes, output, last);
    };
  }

  std::string_view describe_record(std::string_view /*bytes*/) const override {
    return matcher_ ? "the record, which lasts until --record-start matches again," : "the line";
  }

 private:
  std::optional<StartMatcher> matcher_;
};

}  // namespace

std::unique_ptr<Syntax> lines_syntax(const ReadPlan& plan) {
  return std::make_unique<LinesSyntax>(plan);
}

}  // namespace tfidf
