#include "analyses/neighbours/duplicates.hpp"

#include <utility>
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

}  // namespace

// The verdicts can only be read in order, so this thread cuts them at the ends of the batches.
void Duplicates::for_each_kept(const Visitor<Parts<KeptDocument>>& visit) const {
  PartGatherer<KeptDocument> parts(corpus.plan().parts, visit);
  SpillWindow ends(corpus.batch_ends(), 4096);
  SpillWindow repeats(repeated, 65536);
  std::uint64_t repeats_read = 0;
  auto merge = dropped.merged();
  const PairRuns::Cursor* next_dropped = merge.next();
  DocumentRef begin = 0;
  for (std::uint64_t at = 0; at < corpus.batch_ends().size(); at += sizeof(DocumentRef)) {
    check_stop(job.stop);
    JudgedBatch batch{begin, ends.read_fixed<DocumentRef>(at)};
    begin = batch.end;
    while (next_dropped != nullptr && next_dropped->pair().document < batch.end) {
      batch.dropped.push_back(next_dropped->pair().document);
      next_dropped = merge.next();
    }
    for (; repeats_read < repeated.size(); repeats_read += sizeof(Repeated)) {
      const auto kept = repeats.read_fixed<Repeated>(repeats_read);
      if (kept.document >= batch.end) break;
      batch.repeated.push_back(kept);
    }
    parts.add([this, judged = std::move(batch)](const auto& visit_kept) {
      judged.for_each_kept(corpus, visit_kept);
    });
  }
  parts.flush();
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
