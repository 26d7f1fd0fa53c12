#include "analyses/patterns/open_templates.hpp"

#include <algorithm>
#include <optional>

#include "analyses/patterns/contexts.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr char most_words_in_place = 100;

std::uint64_t word_bits_of(std::string_view words) {
  std::uint64_t bits = 0;
  for (const std::string_view word : template_parts(words)) {
    bits |= std::uint64_t{1} << hash_words(word) % 64;
  }
  return bits;
}

void add_words(char& place, int words) {
  place = static_cast<char>(std::min<int>(place + words, most_words_in_place));
}

}  // namespace

void widen_open_places(std::string& places, std::string_view more) {
  places.resize(std::max(places.size(), more.size()));
  for (std::size_t place = 0; place < more.size(); ++place) {
    places[place] = std::max(places[place], more[place]);
  }
}

std::string open_places_for(const LineTemplate& kind, const LineTemplate& member,
                            std::string_view member_places) {
  const std::vector<std::string_view> constant = template_parts(kind.words);
  const std::vector<std::string_view> words = template_parts(member.words);
  std::string places(constant.size() + 1, '\0');
  std::size_t place = 0;
  for (std::size_t index = 0; index <= words.size(); ++index) {
    if (index < member_places.size()) add_words(places[place], member_places[index]);
    if (index == words.size()) break;
    if (place < constant.size() && words[index] == constant[place]) {
      ++place;
    } else {
      add_words(places[place], 1);
    }
  }
  return places;
}

void OpenTemplates::add(const LineTemplate& open, std::string_view places) {
  bytes_ += sizeof(Open) + open.words.size() + places.size();
  if (bytes_ > mebibyte) return;
  templates_.push_back(
      {word_bits_of(open.words), open.record_class, open.words, std::string(places)});
}

void OpenTemplates::apply(LineTemplate& line_template) const {
  if (templates_.empty()) return;
  const std::uint64_t bits = word_bits_of(line_template.words);
  std::optional<std::vector<std::size_t>> fewest;
  for (const Open& open : templates_) {
    if ((open.word_bits & ~bits) != 0 || open.record_class != line_template.record_class) continue;
    const auto absorbed = absorbed_words(line_template.words, open.words);
    if (!absorbed || (fewest && absorbed->size() >= fewest->size())) continue;
    std::string room = open.places;
    std::vector<std::size_t> names;
    for (const auto& [place, word] : *absorbed) {
      if (room[place]-- == 0 || is_telling(word)) break;
      names.push_back(place + names.size());
    }
    if (names.size() == absorbed->size()) fewest = std::move(names);
  }
  if (fewest) line_template.make_variables(*fewest);
}

}  // namespace tfidf
