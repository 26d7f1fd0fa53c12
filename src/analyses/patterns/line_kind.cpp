#include "analyses/patterns/line_kind.hpp"

#include <algorithm>

#include "analyses/patterns/open_templates.hpp"

namespace tfidf {

void TimeSpan::add(const TimeSpan& other) {
  first = std::min(first, other.first);
  last = std::max(last, other.last);
}

void Occurrences::add(const Occurrences& more) {
  if (count + more.count < count) throw Error("the baselines' counts add up to more than 64 bits");
  count += more.count;
  first = std::min(first, more.first);
  times.add(more.times);
}

Severity LineKind::urgency() const {
  // Only the digest of a trace has line feeds.
  const bool has_trace = line_template.separators.find('\n') != std::string::npos;
  return has_trace && severity() == Severity::none ? Severity::error : severity();
}

void LineKind::add(const LineKind& other) {
  old_lines.add(other.old_lines);
  new_lines.add(other.new_lines);
  line_template.widen_separators(other.line_template.separators);
  widen_open_places(open_places, other.open_places);
}

std::string_view LineKind::pack(Buffer<char>& scratch) const {
  scratch.clear();
  put_varint(scratch, index);
  for (const Occurrences& lines : {old_lines, new_lines}) {
    put_varint(scratch, lines.count);
    if (lines.count == 0) continue;
    put_varint(scratch, lines.first);
    put_fixed(scratch, lines.times);
  }
  put_fixed(scratch, line_template.record_class);
  put_string(scratch, line_template.words);
  put_string(scratch, line_template.separators);
  put_string(scratch, open_places);
  return scratch.view();
}

LineKind LineKind::unpack(std::string_view bytes) {
  Unpacker in(bytes);
  LineKind kind;
  kind.index = in.varint();
  for (Occurrences* lines : {&kind.old_lines, &kind.new_lines}) {
    lines->count = in.varint();
    if (lines->count == 0) continue;
    lines->first = in.varint();
    lines->times = in.fixed<TimeSpan>();
  }
  kind.line_template.record_class = in.fixed<RecordClass>();
  kind.line_template.words = in.string();
  kind.line_template.separators = in.string();
  kind.open_places = in.string();
  return kind;
}

}  // namespace tfidf
