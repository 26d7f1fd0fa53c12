#include "analyses/common/vector_store.hpp"

#include <algorithm>
#include <utility>

#include "analyses/common/shown_document.hpp"

namespace tfidf {
namespace {

/// Items on their way to a `SpillList`.
struct PackedItems {
  Buffer<char> bytes;
  Buffer<std::uint64_t> ends;

  void end_item() { ends.push_back(bytes.size()); }
  std::size_t memory() const { return bytes.size() + ends.bytes(); }
  void move_to(SpillList& list) {
    list.add_all(bytes.view(), ends);
    bytes.clear();
    ends.clear();
  }
};

class StoringLane final : public RowLane {
 public:
  StoringLane(VectorStore& store, std::unique_ptr<VectorPacker> packer, bool keeps_documents,
              std::size_t memory_limit)
      : store_(store),
        packer_(std::move(packer)),
        keeps_documents_(keeps_documents),
        memory_limit_(memory_limit) {}

  void prepare(Rows& rows) override {
    packer_->start_batch(rows.terms());
    fill(rows);
  }

  void commit(Rows& rows) override {
    for (; !vectors_.ends.empty(); fill(rows)) {
      vectors_.move_to(store_.vectors);
      documents_.move_to(store_.documents);
    }
  }

 private:
  /// Takes rows until the lane is full.
  void fill(Rows& rows) {
    while (const Row* row = rows.next()) {
      packer_->pack(*row, vectors_.bytes);
      vectors_.end_item();
      if (keeps_documents_) {
        if (!row->blank) ShownDocument::put(documents_.bytes, *row);
        documents_.end_item();
      }
      if (vectors_.memory() + documents_.memory() >= memory_limit_) break;
    }
  }

  VectorStore& store_;
  std::unique_ptr<VectorPacker> packer_;
  bool keeps_documents_;
  std::size_t memory_limit_;
  PackedItems vectors_;
  PackedItems documents_;
};

/// The size of an item for which a list has just enough memory for the offsets of all rows. Every
/// read needs an offset, so they come first, up to half of the memory.
std::size_t bytes_per_row(const Corpus& corpus, Budget memory) {
  constexpr std::size_t offset_bytes = sizeof(std::uint64_t);
  return std::max(memory.count_of(corpus.totals().rows() + 1), 2 * offset_bytes) - offset_bytes;
}

}  // namespace

VectorStore::VectorStore(Job& job, Corpus& corpus, Budget for_vectors, Budget for_documents,
                         const std::function<std::unique_ptr<VectorPacker>()>& make_packer)
    : vectors(for_vectors, job.temp, bytes_per_row(corpus, for_vectors)),
      documents(for_documents, job.temp, bytes_per_row(corpus, for_documents)) {
  const auto make_lane = [&] {
    return std::make_unique<StoringLane>(*this, make_packer(), for_documents.bytes() > 0,
                                         corpus.plan().output_lane_bytes);
  };
  corpus.replay({make_lane, "make vectors", "store vectors"}, Phase::merging);
  vectors.flush();
  documents.flush();
}

}  // namespace tfidf
