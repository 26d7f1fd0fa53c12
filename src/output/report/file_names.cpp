#include "output/report/file_names.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "support/text.hpp"

namespace tfidf {
namespace {

/// For "a/b/c": "c", "b/c" and "a/b/c".
std::vector<std::string_view> path_endings(std::string_view path) {
  std::vector<std::string_view> endings;
  for (std::size_t at = path.size(); at-- > 0;) {
    if (at == 0 || path[at - 1] == '/') endings.push_back(path.substr(at));
  }
  return endings;
}

}  // namespace

FileNames::FileNames(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const std::size_t last = path.find_last_not_of('/');
    if (last != std::string::npos) name_by_path_.try_emplace(printable(path.substr(0, last + 1)));
  }
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const auto& [path, name] : name_by_path_) {
    for (const std::string_view ending : path_endings(path)) ++uses[ending];
  }
  for (auto& [path, name] : name_by_path_) {
    const std::vector<std::string_view> endings = path_endings(path);
    const auto unique =
        std::ranges::find_if(endings, [&](std::string_view ending) { return uses[ending] == 1; });
    name = unique != endings.end() ? *unique : endings.back();
  }
}

std::string FileNames::shorten(std::string_view text) const {
  const std::string spelled = printable(text);
  for (std::size_t end = spelled.size(); end != 0 && end != std::string::npos;
       end = spelled.find_last_of("/:", end - 1)) {
    const auto found = name_by_path_.find(std::string_view(spelled).substr(0, end));
    if (found != name_by_path_.end()) return found->second + spelled.substr(end);
  }
  return std::string(text);
}

}  // namespace tfidf
