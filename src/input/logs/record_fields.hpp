// The text and the fields of a log record. Each is worked out only when it is asked for.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/logs/access_line.hpp"
#include "input/logs/member_roles.hpp"
#include "input/logs/record_splitter.hpp"
#include "times/time_reader.hpp"

namespace tfidf {

/// Each thread needs its own. Every view that it returns is padded, and is valid until the next
/// call.
class RecordFields {
 public:
  explicit RecordFields(TimeRules rules = {}) : time_rules_(std::move(rules)) {}

  /// The record must outlive the calls below.
  void read(const LogRecord& record);

  /// Whether it is JSON or logfmt.
  bool is_structured() const { return !members_.all().empty(); }

  /// `message_fields` are the names given to --field.
  std::string_view text(std::span<const std::string> message_fields = {});

  std::optional<LogLevel> level();

  /// Whether it is structured and has a key for its level, and not only a status.
  bool states_level() const { return is_structured() && roles_[MemberRole::level] != nullptr; }

  /// The record's time as it is written, or an empty view.
  std::string_view stamp();

  /// Any field but `time` and `text`.
  std::optional<std::string_view> field(std::string_view name);

  /// The names that `field` has a value for, for a message.
  std::vector<std::string> names();

  const std::optional<AccessLine>& access();

 private:
  const LogMembers& wrapper();
  TimeReader& time_reader();
  std::string_view value_of(const LogMember& member);
  std::optional<std::string_view> trace();

  /// These add to `built_`, after a space if it is not empty.
  void append_part(std::string_view part);
  void append_values(std::span<const LogMember> members);
  void append_member(const LogMember& member);

  TimeRules time_rules_;
  std::optional<TimeReader> time_reader_;
  const LogRecord* record_ = nullptr;
  LogMembers members_;
  MemberRoles roles_;
  LogMembers wrapper_;
  bool has_read_wrapper_ = false;
  std::optional<AccessLine> access_;
  bool has_read_access_ = false;
  std::string built_;
  std::string value_;
};

}  // namespace tfidf
