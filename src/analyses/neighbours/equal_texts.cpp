#include "analyses/neighbours/equal_texts.hpp"

#include <map>
#include <string>
#include <utility>

#include "support/storage/record_sorter.hpp"

namespace tfidf::neighbours {

void find_equal_texts(Job& job, const VectorCorpus& corpus,
                      const std::function<void(DocumentRow, DocumentRow)>& visit) {
  const auto [for_rows, for_texts] = corpus.plan().index.split(1, 2);
  const std::uint64_t rows = corpus.vectors().size();
  const std::uint64_t first_target = corpus.first_source_rows();
  // The key counts from the first target and wraps round, so that the targets come first.
  RecordSorter by_row(for_rows, job.temp);
  for (auto termless = corpus.termless_rows(); !termless.done();) {
    by_row.add({(termless.next() + rows - first_target) % rows, {}});
  }
  by_row.sort();

  RecordSorter by_hash(for_texts, job.temp);
  Buffer<char> scratch;
  Buffer<char> item;
  while (const auto next = by_row.next()) {
    check_stop(job.stop);
    const DocumentRow row = (next->key + first_target) % rows;
    const std::string_view text = corpus.document(row, scratch).text;
    item.clear();
    put_varint(item, row);
    item.append(text);
    by_hash.add({std::hash<std::string_view>()(text), item.view()});
  }
  by_hash.sort();

  std::uint64_t hash = 0;
  std::map<std::string, DocumentRow> originals;  // the texts with that hash: nearly always one
  while (const auto next = by_hash.next()) {
    if (std::exchange(hash, next->key) != next->key) originals.clear();
    Unpacker in(next->bytes);
    const DocumentRow row = in.varint();
    const auto [original, is_new] = originals.try_emplace(std::string(in.rest()), row);
    if (!is_new && row < first_target) visit(row, original->second);
  }
}

}  // namespace tfidf::neighbours
