// Which members of a JSON or logfmt line are its time, level, message and so on.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "input/logs/log_level.hpp"
#include "input/logs/log_members.hpp"

namespace tfidf {

enum class MemberRole { time, level, message, status, method, path, error };

class MemberRoles {
 public:
  /// The results point into `members`.
  void assign(const LogMembers& members);

  /// The best member for any role but `error`, or null.
  const LogMember* operator[](MemberRole role) const {
    return chosen_[static_cast<std::size_t>(role)].member;
  }

  const std::vector<const LogMember*>& errors() const { return errors_; }

 private:
  struct Choice {
    const LogMember* member = nullptr;
    std::size_t rank = 0;  ///< lower is better
  };
  using Choices = std::array<Choice, static_cast<std::size_t>(MemberRole::error)>;

  /// Chooses among the members of one container, and then among those of the containers in it.
  Choices choose(const LogMembers& members, std::size_t first, std::size_t end);

  Choices chosen_;
  std::vector<const LogMember*> errors_;
};

}  // namespace tfidf
