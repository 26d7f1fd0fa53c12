#include "python/native/hashed_rows.hpp"

#include <bit>
#include <charconv>

#include "text/filters/hashing.hpp"

namespace tfidf::python {
namespace {

constexpr std::size_t least_slots = 1024;

std::int32_t hash_of(std::string_view term) {
  if (term.front() != term_list_mark.front() || !term.starts_with(term_list_mark)) [[likely]] {
    return padded_term_hash(term);
  }
  std::int32_t hash = 0;
  const char* const end = term.data() + term.size();
  const auto parsed = std::from_chars(term.data() + term_list_mark.size(), end, hash);
  return parsed.ec == std::errc() && parsed.ptr == end ? hash : term_hash(term);
}

}  // namespace

void HashedRows::start(const Hashing& hashing) {
  hashing_ = &hashing;
  batch_.start(hashing.type);
  terms_.clear();
  cells_.clear();
  used_slots_.clear();
  table_.assign(least_slots, 0);
}

std::uint32_t& HashedRows::slot_of(std::uint64_t column) {
  const std::size_t mask = table_.size() - 1;
  std::size_t at = column & mask;
  while (table_[at] != 0 && terms_[table_[at] - 1].column != column) at = (at + 1) & mask;
  return table_[at];
}

void HashedRows::grow_table(std::size_t cells) {
  table_.assign(std::bit_ceil(4 * cells), 0);
  for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
    used_slots_[cell] = &slot_of(terms_[cell].column);
    *used_slots_[cell] = cell + 1;
  }
}

// A cell whose signs cancel stays as a stored zero, as it does in scikit-learn.
void HashedRows::add(std::span<const std::string_view> terms) {
  if (const std::size_t most = cells_.size() + terms.size(); 2 * most > table_.size()) {
    grow_table(most);
  }
  const int sign_bit = hashing_->alternate_sign ? -1 : 0;
  for (const std::string_view term : terms) {
    const std::int32_t hash = hash_of(term);
    const double sign = (hash >> 31 & sign_bit) | 1;  // a branch here would be taken at random
    const std::uint32_t column = hashed_column(hash, hashing_->columns);
    std::uint32_t& slot = slot_of(column);
    if (slot != 0) {
      cells_[slot - 1].weight += sign;
      continue;
    }
    cells_.push_back({static_cast<std::uint32_t>(cells_.size()), sign});
    terms_.push_back({{}, 1, column});
    used_slots_.push_back(&slot);
    slot = cells_.size();
  }
}

void HashedRows::end_row() {
  std::span<Cell> row = cells_;
  hashing_->weigher.weigh({&row, 1}, terms_);
  batch_.add_row(row, terms_);
  for (std::uint32_t* slot : used_slots_) *slot = 0;
  terms_.clear();
  cells_.clear();
  used_slots_.clear();
}

}  // namespace tfidf::python
