#include "pipeline/groups/keyed_records.hpp"

#include "counts/batch/batch_counter.hpp"

namespace tfidf {

void Member::put(Buffer<char>& out) const {
  out.push_back(blank ? 1 : 0);
  put_string(out, key);
  put_string(out, text);
}

Member Member::take(Unpacker& in) {
  Member member;
  member.blank = in.fixed<char>() != 0;
  member.key = in.string();
  member.text = in.string();
  return member;
}

void KeyedRecords::start(std::size_t memory_limit) {
  memory_limit_ = memory_limit;
  keys_.clear();
  members_.clear();
  bytes_.clear();
  without_key_ = 0;
}

std::string_view KeyMatcher::key_in(std::string_view source) {
  if (!matcher_ || source.empty()) return source;
  if (!matcher_->find(source)) return {};
  if (matcher_->capture_count() == 0) return matcher_->match();
  joined_.clear();
  bool first = true;
  for (std::size_t group = 1; group <= matcher_->capture_count(); ++group) {
    const auto capture = matcher_->capture(group);
    if (!capture) continue;
    if (!std::exchange(first, false)) joined_ += ' ';
    joined_ += *capture;
  }
  return joined_;
}

void KeyedRecords::add(const Record& record) {
  const std::string_view key =
      matcher_.key_in(by_field_ ? record.field(0).value_or("") : record.text);
  if (key.empty()) {
    ++without_key_;
    return;
  }
  if (bytes_.size() + keys_.memory() + 2 * key.size() + record.text.size() > memory_limit_) {
    fail_as_too_large(memory_limit_);
  }
  Member{key, record.text, record.blank}.put(bytes_);
  members_.push_back({bytes_.size(), keys_.intern(Key::from(key))});
}

}  // namespace tfidf
