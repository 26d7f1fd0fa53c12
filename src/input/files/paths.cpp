#include "input/files/paths.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "input/files/utf8_locale.hpp"
#include "support/error.hpp"
#include "support/storage/file.hpp"
#include "support/text.hpp"

namespace tfidf {

std::optional<std::uint64_t> check_paths(std::span<const std::string> paths, bool walk) {
  std::uint64_t total = 0;
  bool known = true;
  for (const std::string& path : paths) {
    const bool is_stdin = path == "-";
    const char* name = is_stdin ? "stdin" : path.c_str();
    struct stat status {};
    if (is_stdin ? fstat(STDIN_FILENO, &status) != 0
                 : stat(name, &status) != 0 || eaccess(name, R_OK) != 0) {
      fail("{}: {}", name, system_message());
    }
    if (S_ISDIR(status.st_mode) && (!walk || is_stdin)) {
      fail("{}: {}; use -f files to read each file in it as a document", name,
           system_message(EISDIR));
    }
    known = known && S_ISREG(status.st_mode);
    const off_t start = is_stdin && known ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0;
    total += std::max<off_t>(status.st_size - start, 0);
  }
  return known ? std::optional(total) : std::nullopt;
}

bool has_file_type(const std::string& path, mode_t type) {
  struct stat status {};
  return path != "-" && stat(path.c_str(), &status) == 0 && (status.st_mode & S_IFMT) == type;
}

std::string peek_at_file(const std::string& path, std::size_t bytes) {
  // Even opening a FIFO would disturb its writer.
  if (path != "-" && !has_file_type(path, S_IFREG)) return {};
  try {
    const File file = File::open(path);
    const std::uint64_t size = file.size().value_or(0);
    const std::uint64_t start = std::max<off_t>(lseek(file.descriptor(), 0, SEEK_CUR), 0);
    std::string first(std::min<std::uint64_t>(size - std::min(start, size), bytes), '\0');
    file.read_at(start, first);
    return first;
  } catch (const Error&) {
    return {};
  }
}

IncludeFilter::IncludeFilter(std::vector<std::string> globs) : globs_(std::move(globs)) {}

bool IncludeFilter::admits(const std::string& name, std::size_t member_offset) {
  const auto matches = [&](std::string_view glob) {
    // This makes ? and [] stand for a character. Names that are not UTF-8 are matched by the byte.
    std::optional<Utf8Locale> locale;
    if (is_utf8(name) && is_utf8(glob)) locale.emplace();
    const auto matches_from = [&](std::size_t offset) {
      return fnmatch(glob.data(), name.c_str() + offset, 0) == 0;
    };
    if (glob.find('/') == std::string::npos) return matches_from(name.rfind('/') + 1);
    // `tar -t` and `find .` show paths with "./", which people may or may not copy.
    if (glob.starts_with("./")) glob.remove_prefix(2);
    return matches_from(name.starts_with("./") ? 2 : 0) || matches_from(member_offset);
  };
  const bool admitted = globs_.empty() || std::ranges::any_of(globs_, matches);
  used_ = used_ || admitted;
  if (!admitted && first_refused_.empty()) first_refused_ = name.substr(member_offset);
  return admitted;
}

void IncludeFilter::check_used() const {
  if (used_ || globs_.empty()) return;
  if (first_refused_.empty()) {
    fail("--include found no files to choose from; it applies to archives and to --format files");
  }
  fail("--include '{}' matches no file (the first is {}); a glob with a / must match a whole path",
       printable(fmt::format("{}", fmt::join(globs_, "', '"))), printable(first_refused_));
}

}  // namespace tfidf
