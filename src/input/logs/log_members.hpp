// The keys and values of a JSON or logfmt line.
//
// simdjson is not used here. A value must keep its spelling, few are ever decoded, and a log may
// hold JSON on any line, so no memory has been set aside for a parser's tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

struct LogMember {
  /// `bare` is a number, `true`, `false`, or an unquoted value of logfmt.
  enum class Type : std::uint8_t { string, escaped_string, bare, null, object, array };
  static constexpr std::uint32_t no_parent = UINT32_MAX;

  std::string_view key;    ///< empty for an element of an array
  std::string_view value;  ///< as written, but a string without its quotes
  std::uint32_t parent = no_parent;
  std::uint32_t end = 0;  ///< the index past its last descendant
  Type type = Type::null;

  bool is_string() const { return type == Type::string || type == Type::escaped_string; }
  bool is_scalar() const { return is_string() || type == Type::bare; }

  /// Appends the value, with its escapes decoded.
  void append_to(std::string& text) const;
};

/// All the members of one line at any depth, in written order. They are views of the line.
class LogMembers {
 public:
  /// Each of these takes a padded line. If it has another form, they return false and hold nothing.
  bool read_json(std::string_view line);
  bool read_logfmt(std::string_view line);

  void clear() {
    members_.clear();
    decoded_keys_.clear();
  }
  std::span<const LogMember> all() const { return members_; }

  /// The member at a dotted path, or null. A key may itself contain dots.
  const LogMember* find(std::string_view path) const;

  std::span<const LogMember> descendants(const LogMember& member) const {
    return {&member + 1, members_.data() + member.end};
  }

 private:
  /// These return the index past what they read, or `not_found`.
  std::size_t read_container(std::string_view line, std::size_t at, std::uint32_t parent,
                             int depth);
  bool read_pairs(std::string_view line);

  std::vector<LogMember> members_;
  std::forward_list<std::string> decoded_keys_;  ///< those that are written with escapes
};

}  // namespace tfidf
