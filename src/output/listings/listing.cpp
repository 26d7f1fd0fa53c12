#include "output/listings/listing.hpp"

#include <array>
#include <utility>

namespace tfidf {

void Listing::set_parts(const Walk<Parts<ListingRow>>& walk) {
  parts = walk;
  rows = [walk](const Visitor<ListingRow>& visit) {
    walk([&](const Parts<ListingRow>& some) {
      for (std::size_t part = 0; part < some.count; ++part) some.walk(part, visit);
    });
  };
}

Listing vocabulary_listing(Walk<VocabularyEntry> entries) {
  using Kind = ListingColumn::Kind;
  return {
      {{"term", Kind::name}, {"df", Kind::integer}, {"total", Kind::integer}, {"idf", Kind::score}},
      [entries = std::move(entries)](const Visitor<ListingRow>& visit) {
        entries([&](const VocabularyEntry& entry) {
          visit(std::array<ListingValue, 4>{entry.term, entry.df, entry.total, entry.idf});
        });
      }};
}

}  // namespace tfidf
