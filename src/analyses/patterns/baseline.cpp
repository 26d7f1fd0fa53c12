#include "analyses/patterns/baseline.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "analyses/patterns/line_masker.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/unpacked_file.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

constexpr std::string_view baseline_magic = "\x89TFBASE\n";
constexpr std::uint32_t baseline_version = 1;
constexpr std::size_t baseline_preamble_size = baseline_magic.size() + sizeof baseline_version;
constexpr std::size_t largest_baseline_frame = mebibyte;
constexpr std::size_t longest_saved_text = 2 * kibibyte;

// Years 0 to 9999, with a margin for zones.
constexpr std::int64_t earliest_instant = -63'000'000'000;
constexpr std::int64_t latest_instant = 254'000'000'000;

enum SavedFlag : std::uint8_t { saved_request = 1, saved_times = 2 };

void expect(bool holds, const char* flaw) {
  if (!holds) throw Malformed(flaw);
}

std::string_view take_utf8(Unpacker& in) {
  const std::string_view text = in.string();
  expect(is_utf8(text), "text is not UTF-8");
  return text;
}

BaselineHeader take_baseline_header(Unpacker in) {
  BaselineHeader header{.revision = in.varint()};
  for (auto* patterns : {&header.keep_patterns, &header.ignore_patterns}) {
    for (std::uint64_t left = in.varint(); left > 0; --left) patterns->emplace_back(in.string());
  }
  expect(in.done(), "the header is too long");
  return header;
}

void check_saved_template(const SavedTemplate& saved) {
  const auto& [words, separators, record_class] = saved.line_template;
  const auto word_count = static_cast<std::size_t>(std::ranges::count(words, '\0'));
  const auto place_count = static_cast<std::size_t>(std::ranges::count(separators, '\0'));
  const bool are_words = words.empty() || (words.back() == '\0' && words.front() != '\0' &&
                                           words.find(std::string(2, '\0')) == std::string::npos);
  expect(are_words && separators.ends_with('\0') && place_count == word_count + 1 &&
             words.size() + separators.size() <= 8 * longest_masked_line,
         "a template is malformed");
  expect((saved.open_places.empty() || saved.open_places.size() == place_count) &&
             std::ranges::all_of(saved.open_places, [](unsigned char most) { return most <= 100; }),
         "a template's open places do not fit it");
  expect(
      saved.count > 0 && record_class.severity <= Severity::fatal && record_class.status_class <= 5,
      "a template has an impossible count, level or status");
}

SavedTemplate take_saved_template(Unpacker in) {
  SavedTemplate saved;
  const auto flags = in.fixed<std::uint8_t>();
  expect(flags <= (saved_request | saved_times), "a template has unknown flags");
  saved.line_template.record_class = {.severity = in.fixed<Severity>(),
                                      .status_class = in.fixed<std::uint8_t>(),
                                      .is_request = (flags & saved_request) != 0};
  saved.count = in.varint();
  if ((flags & saved_times) != 0) {
    saved.times = {in.fixed<std::int64_t>(), in.fixed<std::int64_t>()};
    expect(!saved.times.empty() && saved.times.first >= earliest_instant &&
               saved.times.last <= latest_instant,
           "a time is impossible");
  }
  saved.line_template.words = take_utf8(in);
  saved.line_template.separators = take_utf8(in);
  saved.open_places = in.string();
  saved.first_line.number = in.varint();
  if (const std::string_view id = take_utf8(in); !id.empty()) saved.first_line.id = id;
  saved.first_line.text = take_utf8(in);
  expect(in.done(), "a template is too long");
  check_saved_template(saved);
  return saved;
}

}  // namespace

BaselineWriter::BaselineWriter(const WriteBytes& write, const BaselineHeader& header)
    : frames_(write, baseline_preamble_size) {
  frame_.append(baseline_magic);
  put_fixed(frame_, baseline_version);
  write(frame_.view());
  frame_.clear();
  put_varint(frame_, header.revision);
  for (const auto* patterns : {&header.keep_patterns, &header.ignore_patterns}) {
    put_varint(frame_, patterns->size());
    for (const std::string& pattern : *patterns) put_string(frame_, pattern);
  }
  if (frame_.size() > largest_baseline_frame) fail("--save: the patterns are too long to be saved");
  frames_.add(frame_.view());
}

void BaselineWriter::add(const SavedTemplate& saved) {
  const auto& [words, separators, record_class] = saved.line_template;
  frame_.clear();
  put_fixed<std::uint8_t>(frame_, (record_class.is_request ? saved_request : 0) |
                                      (saved.times.empty() ? 0 : saved_times));
  put_fixed(frame_, record_class.severity);
  put_fixed(frame_, record_class.status_class);
  put_varint(frame_, saved.count);
  if (!saved.times.empty()) put_fixed(frame_, saved.times);
  put_string(frame_, words);
  put_string(frame_, separators);
  put_string(frame_, saved.open_places);
  put_varint(frame_, saved.first_line.number);
  put_string(frame_, utf8_prefix(saved.first_line.id.value_or(""), longest_saved_text));
  put_string(frame_, utf8_prefix(saved.first_line.text, longest_saved_text));
  frames_.add(frame_.view());
}

void BaselineWriter::finish() {
  frames_.add("");
  frames_.flush();
}

void read_baseline(const ReadBytes& read, std::uint64_t size,
                   const Visitor<BaselineHeader>& take_header, const Visitor<SavedTemplate>& take) {
  expect(size >= baseline_preamble_size, "it is cut short");
  Buffer<char> scratch;
  Unpacker preamble(read(0, baseline_preamble_size, scratch));
  expect(preamble.take(baseline_magic.size()) == baseline_magic, "its first bytes are wrong");
  if (const auto version = preamble.fixed<std::uint32_t>(); version != baseline_version) {
    fail<UnsuitedBaseline>(
        "this baseline has version {}, and this release reads only version {}; use a later tfidf",
        version, baseline_version);
  }
  FrameReader frames(read, baseline_preamble_size, size, 64 * kibibyte);
  const auto next_frame = [&] {
    expect(!frames.done(), "it is cut short");
    return Unpacker(frames.next(largest_baseline_frame));
  };
  take_header(take_baseline_header(next_frame()));
  for (Unpacker in = next_frame(); !in.done(); in = next_frame()) take(take_saved_template(in));
  expect(frames.done(), "there is more after its end");
}

bool is_baseline_file(const std::string& path) try {
  std::error_code ignored;
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return false;
  const File file = File::open(path);
  std::array<char, baseline_magic.size()> block{};
  const std::string_view start = UnpackedFile(file).read(block);
  if (start.size() < block.size()) return !start.empty() && baseline_magic.starts_with(start);
  std::size_t wrong = 0;
  for (std::size_t at = 0; at < start.size(); ++at)
    wrong += start[at] != baseline_magic[at] ? 1 : 0;
  return wrong <= 1;
} catch (const Error&) {
  return false;  // the reader of logs says what is wrong with it
}

void refuse_baseline_as_text(std::string_view text) {
  const std::string_view letters = baseline_magic.substr(1, baseline_magic.size() - 2);
  if (text.size() != letters.size() + 1 || text[0] != ' ' || !text.ends_with(letters)) return;
  fail("this is a baseline, which is read only from a file of its own; give its path");
}

}  // namespace tfidf
