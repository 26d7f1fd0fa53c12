// The reader of times. The first line is a --time-format, if it is a valid one, and each line is
// read as a field and as a line of a log.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "times/record_time.hpp"
#include "times/time_reader.hpp"
#include "times/time_windows.hpp"

namespace {

using tfidf::Stamp;
using tfidf::TimeReader;

void require(bool holds) {
  if (!holds) std::abort();
}

void check_stamp(const Stamp& stamp, std::string_view text, TimeReader& reader) {
  const bool has_flaw = stamp.flaw != tfidf::StampFlaw::none;
  require(!(stamp.time && has_flaw));
  if (stamp.found()) {
    require(stamp.time || has_flaw);
    require(stamp.text.begin() >= text.begin() && stamp.text.end() <= text.end());
  }
  if (has_flaw) require(!explain_flaw(stamp).empty());
  if (!stamp.time) return;

  tfidf::TimeZone& zone = reader.zone();
  const tfidf::RecordTime kept(*stamp.time, zone);
  tfidf::Timeline timeline;
  timeline.add(kept);
  timeline.finish();
  const std::int64_t instant = timeline.instant_of(kept, zone);
  require(window_start(instant, std::chrono::months(3), zone) <= instant);

  // What we write, we read back.
  const std::string iso = zone.to_iso(instant);
  if (iso[0] != '1' && iso[0] != '2') return;
  if (iso[4] != '-' || iso < "1900") return;  // offsets had seconds then
  const Stamp again = TimeReader().parse(iso);
  require(again.time && zone.instant_of(*again.time) == instant);
}

void read_lines(std::string_view lines, TimeReader reader) {
  while (!lines.empty()) {
    const std::size_t size = std::min(lines.find('\n'), lines.size());
    // A copy on the heap lets ASan see a read beyond the line.
    const std::vector<char> copy(lines.begin(), lines.begin() + size);
    const std::string_view line(copy.data(), size);
    check_stamp(reader.parse(line), line, reader);
    check_stamp(reader.find(line), line, reader);
    check_stamp(reader.find_in_head(line), line, reader);
    lines.remove_prefix(std::min(size + 1, lines.size()));
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  setenv("TZ", size % 2 == 0 ? "UTC" : "Europe/Berlin", 1);
  tfidf::TimeRules rules;
  if (size % 3 == 0) rules.locale = "de";
  read_lines(text, TimeReader(rules));
  rules.format = text.substr(0, text.find('\n'));
  try {
    read_lines(text, TimeReader(rules));
  } catch (const tfidf::UsageError&) {
    return 0;  // the first line is no format
  }
  return 0;
}
