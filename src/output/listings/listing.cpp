#include "output/listings/listing.hpp"

#include <array>
#include <utility>

namespace tfidf {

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
