#include "analyses/neighbours/duplicates.hpp"

#include <vector>

namespace tfidf::neighbours {
namespace {

/// One batch of documents, with what a thread needs to tell which of them were kept.
struct JudgedBatch {
  DocumentRef begin = 0;
  DocumentRef end = 0;
  std::vector<DocumentRef> dropped;
  std::vector<Repeated> repeated;

  void for_each_kept(const VectorCorpus& corpus, const Visitor<KeptDocument>& visit) const {
    DocumentReader reader(corpus, DocumentReader::Order::rising);
    auto next_dropped = dropped.begin();
    auto next_repeated = repeated.begin();
    for (DocumentRef document = begin; document < end; document = reader.following()) {
      const std::string_view bytes = reader.read_packed(document);
      if (next_dropped != dropped.end() && *next_dropped == document) {
        ++next_dropped;
        continue;
      }
      const bool has_repeats =
          next_repeated != repeated.end() && next_repeated->document == document;
      visit({DocumentReader::unpack(bytes), has_repeats ? (next_repeated++)->repeats : 1});
    }
  }
};

/// Cuts the verdicts, which can only be read in order, at the ends of the batches.
class JudgedBatches {
 public:
  explicit JudgedBatches(const Duplicates& duplicates)
      : duplicates_(duplicates),
        ends_(duplicates.corpus.batch_ends(), 4096),
        repeated_(duplicates.repeated, 65536),
        merge_(duplicates.dropped.merged()),
        dropped_(merge_.next()) {}

  bool done() const { return begin_ == duplicates_.corpus.documents().size(); }

  JudgedBatch next() {
    JudgedBatch batch{begin_, ends_.read_fixed<DocumentRef>(batches_++ * sizeof(DocumentRef))};
    begin_ = batch.end;
    for (; dropped_ != nullptr && dropped_->pair().document < batch.end; dropped_ = merge_.next()) {
      batch.dropped.push_back(dropped_->pair().document);
    }
    for (; repeated_offset_ < duplicates_.repeated.size(); repeated_offset_ += sizeof(Repeated)) {
      const auto repeated = repeated_.read_fixed<Repeated>(repeated_offset_);
      if (repeated.document >= batch.end) break;
      batch.repeated.push_back(repeated);
    }
    return batch;
  }

 private:
  const Duplicates& duplicates_;
  SpillWindow ends_;
  SpillWindow repeated_;
  KWayMerge<PairRuns::Cursor> merge_;
  const PairRuns::Cursor* dropped_;
  std::uint64_t batches_ = 0;
  std::uint64_t repeated_offset_ = 0;
  DocumentRef begin_ = 0;
};

}  // namespace

void Duplicates::for_each_kept(const Visitor<Parts<KeptDocument>>& visit) const {
  std::vector<JudgedBatch> parts;
  for (JudgedBatches batches(*this); !batches.done();) {
    check_stop(job.stop);
    parts.push_back(batches.next());
    if (parts.size() < corpus.plan().parts && !batches.done()) continue;
    visit({parts.size(), [&](std::size_t part, const Visitor<KeptDocument>& visit_kept) {
             parts[part].for_each_kept(corpus, visit_kept);
           }});
    parts.clear();
  }
}

void Duplicates::for_each_assignment(const Visitor<DuplicateAssignment>& visit) const {
  DocumentReader reader(corpus, DocumentReader::Order::rising);
  DocumentReader originals(corpus, DocumentReader::Order::random);
  auto merge = dropped.merged();
  const PairRuns::Cursor* next_dropped = merge.next();
  for (DocumentRef document = 0; document < corpus.documents().size();
       document = reader.following()) {
    check_stop(job.stop);
    const ShownDocument shown = reader.read(document);
    const bool is_dropped = next_dropped != nullptr && next_dropped->pair().document == document;
    visit({shown, is_dropped ? originals.read(next_dropped->pair().other) : shown});
    if (is_dropped) next_dropped = merge.next();
  }
}

}  // namespace tfidf::neighbours
