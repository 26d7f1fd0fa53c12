#include "text/revision.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>

#include "support/regex.hpp"
#include "text/filters/hashing.hpp"
#include "text/filters/snowball.hpp"
#include "text/optional_libraries.hpp"

namespace tfidf {
namespace {

/// libstemmer does not tell its version, so this is a checksum of the stems of some telling words.
std::string snowball_fingerprint() {
  constexpr auto samples = std::to_array<std::pair<const char*, std::string_view>>({
      {"english",
       "added evening emergency university organic lateral pasted geologist international skis "
       "generously "},
      {"german", "lehrerinnen haeuser systemen kenntnisse "},
      {"dutch", "lichamelijke gelopen huizen "},
      {"french", "l'école bijoux française ambiguë "},
      {"spanish", "informacion canciones "},
      {"italian", "divano abbandonarlo "},
      {"russian", "актёр всё важная "},
      {"swedish", "huset generöst "},
  });
  std::string stems;
  for (auto [language, words] : samples) {
    Snowball snowball(language);
    for (; !words.empty(); words.remove_prefix(words.find(' ') + 1)) {
      stems.append(snowball.stem(words.substr(0, words.find(' ')))).push_back(' ');
    }
  }
  return fmt::format("{:08x}", static_cast<std::uint32_t>(term_hash(stems)));
}

}  // namespace

std::uint64_t tokenizer_revision(const TermSettings& settings) {
  if (!uses_word_rules(settings)) return 1;
  return settings.tokenizer == Tokenizer::tweets ? 4 : 2;
}

bool is_current_revision(std::uint64_t stored, std::uint64_t own) {
  constexpr std::uint64_t newest_known = 4;
  return stored >= own && stored <= newest_known;
}

std::string library_versions(const TermSettings& settings) {
  std::string versions;
  const auto name = [&](std::string_view library, const std::string& version,
                        std::string_view implied) {
    if (version != implied) versions += fmt::format(" {}={}", library, version);
  };
  if (settings.token_pattern || !settings.ignore_patterns.empty() ||
      !settings.keep_patterns.empty()) {
    name("pcre2", pcre2_version(), "10.42");
  }
  if (settings.stem && has_stemmer()) name("snowball", snowball_fingerprint(), "a78545f3");
  return versions;
}

}  // namespace tfidf
