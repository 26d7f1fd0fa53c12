// The line that a web server writes for a request.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace tfidf {

/// Views of the line. A part that it lacks is empty.
struct AccessLine {
  std::string_view client;
  std::string_view method;
  std::string_view path;
  std::string_view status;
  std::string_view bytes;
  std::string_view referrer;
  std::string_view agent;
};

struct AccessField {
  std::string_view name;
  std::string_view AccessLine::*part;
};

inline constexpr std::array<AccessField, 7> access_fields{{{"client", &AccessLine::client},
                                                           {"method", &AccessLine::method},
                                                           {"path", &AccessLine::path},
                                                           {"status", &AccessLine::status},
                                                           {"bytes", &AccessLine::bytes},
                                                           {"referrer", &AccessLine::referrer},
                                                           {"agent", &AccessLine::agent}}};

/// Reads a padded line whose first quoted part is a request, with a status after it.
std::optional<AccessLine> read_access_line(std::string_view line);

}  // namespace tfidf
