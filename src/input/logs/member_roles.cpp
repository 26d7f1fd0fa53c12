#include "input/logs/member_roles.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "input/logs/ascii.hpp"

namespace tfidf {
namespace {

struct RoleNames {
  MemberRole role;
  std::string_view names;  ///< in lower case, the best first, each followed by a space
};

constexpr std::array<RoleNames, 7> names_of_roles{{
    {MemberRole::time,
     "@timestamp timestamp time ts @t datetime asctime log_time time_iso8601 time_local "
     "timeunixnano timemillis __realtime_timestamp created_at createdat created_utc date t $date "},
    {MemberRole::level,
     "level log.level severity levelname level_name loglevel log_level lvl @level @l "
     "severitytext severity_text error_severity priority "},
    {MemberRole::message,
     "message msg @message @m @mt textpayload short_message full_text text log event content body "
     "tweet "},
    {MemberRole::status,
     "status status_code statuscode http.response.status_code http.status_code http_status "
     "response_code "},
    {MemberRole::method, "method request_method http.request.method http.method requestmethod "},
    {MemberRole::path, "path url.path uri request_uri url requesturl "},
    {MemberRole::error,
     "error err exception error.type error.message error.stack_trace exc_info stack stacktrace "
     "stack_trace @x "},
}};

struct KnownName {
  std::string_view name;
  MemberRole role = MemberRole::time;
  std::size_t rank = 0;
};

constexpr std::size_t name_slots = 512;

constexpr std::size_t slot_of_name(std::string_view name) {
  const auto letter = [](char byte) { return static_cast<unsigned char>(byte) | 0x20U; };
  return (name.size() * 67 + letter(name.front()) * 13 + letter(name.back()) * 5) % name_slots;
}

/// A hash table, because every key of every line is looked up.
constexpr auto known_names = [] {
  std::array<KnownName, name_slots> table{};
  for (auto [role, names] : names_of_roles) {
    for (std::size_t rank = 0; !names.empty(); ++rank) {
      const std::size_t size = ascii::skip(names, 0, [](char byte) { return byte != ' '; });
      std::size_t slot = slot_of_name(names.substr(0, size));
      while (!table[slot].name.empty()) slot = (slot + 1) % name_slots;
      table[slot] = {names.substr(0, size), role, rank};
      names.remove_prefix(size + 1);
    }
  }
  return table;
}();

const KnownName* find_known_name(std::string_view key) {
  if (key.empty()) return nullptr;
  for (std::size_t slot = slot_of_name(key);; slot = (slot + 1) % name_slots) {
    const KnownName& known = known_names[slot];
    if (known.name.empty()) return nullptr;
    if (known.name == key || std::ranges::equal(known.name, key, {}, {}, ascii::to_lower)) {
      return &known;
    }
  }
}

bool is_void(const LogMember& member) {
  return member.type == LogMember::Type::null || member.value.empty();
}

bool suits_role(const LogMember& member, MemberRole role) {
  const std::string_view value = member.value;
  if (is_void(member)) return role == MemberRole::message;
  if (!member.is_scalar()) return false;
  switch (role) {
    case MemberRole::time:
      // Anything shorter is a duration or a count.
      return value.size() >= 8;
    case MemberRole::level:
      // A number means a level only where loggers put one: a task's priority is none.
      if (ascii::is_digit(value[0]) &&
          (member.parent != LogMember::no_parent || member.key == "priority")) {
        return false;
      }
      return parse_level(value).has_value();
    case MemberRole::message:
      // In Linux's audit log, `msg=audit(1772460309.5:7):` only introduces the other pairs.
      return member.is_string() || !value.ends_with("):");
    case MemberRole::status:
      return value.size() == 3 && value[0] >= '1' && value[0] <= '5' &&
             std::ranges::all_of(value, ascii::is_digit);
    default:
      return true;
  }
}

}  // namespace

MemberRoles::Choices MemberRoles::choose(const LogMembers& members, std::size_t first,
                                         std::size_t end) {
  constexpr auto level = static_cast<std::size_t>(MemberRole::level);
  constexpr auto message = static_cast<std::size_t>(MemberRole::message);
  Choices own{};
  Choices nested{};
  const LogMember* inner_level = nullptr;
  const LogMember* inner_message = nullptr;
  for (std::size_t index = first; index < end; index = members.all()[index].end) {
    const LogMember& member = members.all()[index];
    const KnownName* const known = find_known_name(member.key);
    if (known != nullptr && known->role == MemberRole::error) {
      errors_.push_back(&member);
      continue;
    }
    // Protocol Buffers write a value as an object with one member, such as `stringValue`.
    const LogMember& value = member.end == index + 2 ? members.all()[index + 1] : member;
    if (known != nullptr && suits_role(value, known->role) &&
        (&value == &member || value.key.ends_with("Value"))) {
      Choice& choice = own[static_cast<std::size_t>(known->role)];
      const std::size_t rank = is_void(value) ? name_slots : known->rank;
      if (choice.member == nullptr || rank < choice.rank) choice = {&value, rank};
    } else if (member.end > index + 1) {
      Choices inner = choose(members, index + 1, member.end);
      if (inner[level].member != nullptr && inner[message].member != nullptr &&
          (inner_level == nullptr ||
           parse_level(inner[level].member->value) > parse_level(inner_level->value))) {
        inner_level = inner[level].member;
        inner_message = inner[message].member;
      }
      // Deeper down, a name such as `text` or `body` is more likely a part of some request.
      if (inner[message].rank > 1) inner[message] = {};
      for (std::size_t role = 0; role < inner.size(); ++role) {
        if (nested[role].member == nullptr) nested[role] = inner[role];
      }
    }
  }
  for (std::size_t role = 0; role < own.size(); ++role) {
    if (own[role].member == nullptr) own[role] = nested[role];
  }
  // An object with its own level and message is the real record, which the rest only carries. If
  // there are several, the most severe speaks for the line.
  if (inner_level != nullptr) {
    own[level] = {inner_level};
    own[message] = {inner_message};
  }
  return own;
}

void MemberRoles::assign(const LogMembers& members) {
  errors_.clear();
  chosen_ = choose(members, 0, members.all().size());
}

}  // namespace tfidf
