// Recognises the ids that programs draw at random.
#include <array>
#include <cstdint>
#include <string_view>

#include "text/logs/log_values.hpp"
#include "text/tokenizers/short_words.hpp"

namespace tfidf {
namespace {

/// For each letter, a bit for each letter that often follows it in English words and names in code.
constexpr auto usual_followers = [] {
  constexpr std::array<std::string_view, 26> followers = {"bcdfgiklmnprstuvwxy",
                                                          "aeijlorsuy",
                                                          "acehiklorstuy",
                                                          "abdefgilorsuy",
                                                          "abcdefgilmnopqrstvwxy",
                                                          "aefilorstuy",
                                                          "aeghilnorsu",
                                                          "aeiortuy",
                                                          "abcdefgklmnoprstvxz",
                                                          "aeosu",
                                                          "aeins",
                                                          "adefilostuy",
                                                          "abeimopsu",
                                                          "acdefgiklmnopstuvy",
                                                          "abcdfgiklmnoprstuvwx",
                                                          "adehiloprstuy",
                                                          "lu",
                                                          "acdegiklmnoprstuvy",
                                                          "acehiklmopqstuwy",
                                                          "acefhilmoprstuy",
                                                          "abcdefgilmnprst",
                                                          "aeio",
                                                          "aehinor",
                                                          "aceipt",
                                                          "eimnps",
                                                          "aeio"};
  std::array<std::uint32_t, 26> bits{};
  for (std::size_t letter = 0; letter < bits.size(); ++letter) {
    for (const char follower : followers[letter]) bits[letter] |= 1U << (follower - 'a');
  }
  return bits;
}();

/// Kubernetes leaves vowels and look-alikes out of its random names.
bool is_pod_suffix_byte(char byte) {
  return std::string_view("bcdfghjklmnpqrstvwxz2456789").find(byte) != std::string_view::npos;
}

}  // namespace

// In random text, more than half of the pairs of adjacent letters are unusual. In names only about
// a tenth are.
bool looks_random(std::string_view run) {
  if (run.size() < shortest_random_id) return false;
  unsigned pairs = 0;
  unsigned unusual = 0;
  for (std::size_t at = 1; at < run.size(); ++at) {
    if (!utf8::is_alphanumeric(run[at])) return false;
    if (!utf8::is_letter(run[at - 1]) || !utf8::is_letter(run[at])) continue;
    ++pairs;
    unusual +=
        ~usual_followers[utf8::caseless(run[at - 1]) - 'a'] >> (utf8::caseless(run[at]) - 'a') & 1;
  }
  return unusual >= 4 && unusual * 5 >= pairs * 2;
}

const char* skip_pod_suffix(const char* floor, const char* hash, const char* hash_end) {
  if (hash == floor || hash[-1] != '-' || hash_end - hash < 6 || hash_end - hash > 10)
    return hash_end;
  const char* end = skip_bytes<is_pod_suffix_byte>(hash_end + 1);
  return end - hash_end == 6 && !utf8::is_alphanumeric(*end) ? end : hash_end;
}

}  // namespace tfidf
