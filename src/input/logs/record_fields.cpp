#include "input/logs/record_fields.hpp"

#include <algorithm>
#include <utility>

#include "input/bytes/search.hpp"

namespace tfidf {

void RecordFields::read(const LogRecord& record) {
  record_ = &record;
  has_read_wrapper_ = has_read_access_ = false;
  const std::string_view content = record.content();
  if (!(content.starts_with('{') ? members_.read_json(content) : members_.read_logfmt(content))) {
    return;
  }
  roles_.assign(members_);
  // Behind syslog's prefix, pairs with no level and no message are themselves the message.
  if (record.prefix_size > 0 && roles_[MemberRole::level] == nullptr &&
      roles_[MemberRole::message] == nullptr) {
    members_.clear();
  }
}

const LogMembers& RecordFields::wrapper() {
  if (!std::exchange(has_read_wrapper_, true)) wrapper_.read_json(record_->json_wrapper);
  return wrapper_;
}

const std::optional<AccessLine>& RecordFields::access() {
  if (!std::exchange(has_read_access_, true)) {
    access_ = is_structured() ? std::nullopt : read_access_line(record_->content());
  }
  return access_;
}

TimeReader& RecordFields::time_reader() {
  return time_reader_ ? *time_reader_ : time_reader_.emplace(time_rules_);
}

std::string_view RecordFields::value_of(const LogMember& member) {
  if (member.type != LogMember::Type::escaped_string) return member.value;
  value_.clear();
  member.append_to(value_);
  return pad(value_);
}

void RecordFields::append_part(std::string_view part) {
  if (!built_.empty()) built_ += ' ';
  built_ += part;
}

void RecordFields::append_values(std::span<const LogMember> members) {
  for (const LogMember& member : members) {
    if (!member.is_scalar() || member.value.empty()) continue;
    append_part({});
    member.append_to(built_);
  }
}

void RecordFields::append_member(const LogMember& member) {
  append_values(member.is_scalar() ? std::span(&member, 1) : members_.descendants(member));
}

std::string_view RecordFields::text(std::span<const std::string> message_fields) {
  built_.clear();
  if (!is_structured()) {
    for (const std::string& name : message_fields) {
      if (name == "level" || name == "trace") continue;
      if (const auto value = field(name)) append_part(*value);
    }
    return built_.empty() ? record_->text : pad(built_);
  }
  if (const auto severity = level()) built_ = name_of(*severity);
  bool has_message = false;
  for (const std::string& name : message_fields) {
    const LogMember* const member = members_.find(name);
    if (member == nullptr || member == roles_[MemberRole::level]) continue;
    append_member(*member);
    has_message = true;
  }
  if (!has_message && roles_[MemberRole::message] != nullptr) {
    append_member(*roles_[MemberRole::message]);
    has_message = true;
  }
  if (has_message) {
    for (const LogMember* error : roles_.errors()) {
      if (std::ranges::find(message_fields, error->key) == message_fields.end()) {
        append_member(*error);
      }
    }
    if (const LogMember* status = roles_[MemberRole::status]) append_member(*status);
  } else {
    built_.clear();
    append_values(members_.all());
  }
  built_ += record_->text.substr(record_->head_size);
  return pad(built_);
}

std::optional<LogLevel> RecordFields::level() {
  if (is_structured()) {
    if (const LogMember* level = roles_[MemberRole::level]) return parse_level(level->value);
    if (const LogMember* status = roles_[MemberRole::status]) return level_of_status(status->value);
    // A collector puts a whole line under this key.
    if (const LogMember* line = roles_[MemberRole::message]; line && line->key == "log") {
      return find_level(value_of(*line));
    }
  } else {
    if (const auto level = find_level(record_->content())) return level;
    if (access()) return level_of_status(access_->status);
  }
  // journald gives one priority to all that a service prints, so the line's own level came first.
  const LogMember* const priority = wrapper().find("PRIORITY");
  return priority != nullptr ? parse_level(priority->value) : std::nullopt;
}

std::string_view RecordFields::stamp() {
  if (is_structured() && roles_[MemberRole::time] != nullptr) {
    return value_of(*roles_[MemberRole::time]);
  }
  std::string_view of_wrapper = record_->stamp;
  for (const std::string_view key : {"time", "__REALTIME_TIMESTAMP"}) {
    if (const LogMember* member = wrapper().find(key)) of_wrapper = member->value;
  }
  if (is_structured() && record_->head().starts_with('{')) return of_wrapper;
  const Stamp own = time_reader().find_in_head(record_->head());
  return of_wrapper.empty() || (own.time && own.time->has_year) ? own.text : of_wrapper;
}

std::optional<std::string_view> RecordFields::trace() {
  built_.clear();
  if (is_structured()) {
    for (const LogMember* error : roles_.errors()) append_member(*error);
  }
  const std::string_view below = record_->below_head();
  if (built_.empty()) return below.empty() ? std::nullopt : std::optional(below);
  if (!below.empty()) built_.append("\n").append(below);
  return pad(built_);
}

[[gnu::flatten]] std::optional<std::string_view> RecordFields::field(std::string_view name) {
  if (name == "level") {
    const auto severity = level();
    return severity ? std::optional(name_of(*severity)) : std::nullopt;
  }
  const LogMember* member = members_.find(name);
  if (member == nullptr && is_structured()) {
    if (name == "status") member = roles_[MemberRole::status];
    if (name == "method") member = roles_[MemberRole::method];
    if (name == "path") member = roles_[MemberRole::path];
  }
  if (member == nullptr) member = wrapper().find(name);
  if (member != nullptr) {
    return member->type == LogMember::Type::null ? std::nullopt : std::optional(value_of(*member));
  }
  if (name == "trace") return trace();
  if (name == "service" && !record_->service.empty()) return record_->service;
  const auto* const known = std::ranges::find(access_fields, name, &AccessField::name);
  if (known == access_fields.end() || !access()) return std::nullopt;
  const std::string_view part = *access_.*known->part;
  return part.empty() ? std::nullopt : std::optional(part);
}

std::vector<std::string> RecordFields::names() {
  std::vector<std::string> names{"time", "level", "text"};
  for (const LogMembers* members : {&std::as_const(members_), &wrapper()}) {
    for (const LogMember& member : members->all()) {
      if (member.parent == LogMember::no_parent) names.emplace_back(member.key);
    }
  }
  if (!record_->service.empty()) names.emplace_back("service");
  if (access()) {
    for (const AccessField& field : access_fields) names.emplace_back(field.name);
  }
  return names;
}

}  // namespace tfidf
