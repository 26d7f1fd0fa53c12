// Reads and writes model files. docs/model-format.md describes the format, which never changes
// within a version.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "counts/runs/run.hpp"
#include "options/settings.hpp"
#include "support/storage/file.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

struct DocumentCounts {
  std::uint64_t with_text = 0;
  std::uint64_t blank = 0;

  std::uint64_t all() const { return with_text + blank; }

  /// The number of documents, N, that the idf formulas use.
  std::uint64_t counted(const Formula& formula) const {
    return with_text + (formula.count_blank ? blank : 0);
  }
};

struct ModelHeader {
  DocumentCounts documents;
  bool grouped = false;
  bool pruned = false;
  std::uint64_t tokenizer_revision = 0;
  std::string dictionary_identity;
  Recipe recipe;
};

/// Writes a model, and returns its number of terms. The same header and terms always give the same
/// bytes.
std::uint64_t write_model(const ModelHeader& header, const TermWalk& terms, TempSpace& temp,
                          const WriteBytes& write);

/// An open model file. Opening it checks the header, index and footer. The terms are checked later,
/// block by block, as they are read. Thread-safe.
class ModelFile {
 public:
  /// `memory` is the memory budget. A model whose header or largest block needs more than an eighth
  /// of it is refused.
  ModelFile(std::string name, ReadBytes read, std::uint64_t size, std::size_t memory);

  /// `file` must be a regular file, because a model is read at random offsets.
  static std::shared_ptr<const ModelFile> open(std::string name, File file, std::size_t memory);

  const std::string& name() const { return terms_.name; }
  const ModelHeader& header() const { return header_; }

  /// The model's terms. A copy of this run keeps the file open after the `ModelFile` is destroyed.
  const Run& terms() const { return terms_; }

  std::uint64_t block_count() const { return block_count_; }
  void for_each_block(const std::function<void(std::uint64_t offset)>& visit) const;

  void copy_to(const WriteBytes& write) const;

 private:
  void read_version() const;
  void read_footer();
  void read_header(std::size_t memory);

  std::uint64_t size_;
  Run terms_;
  std::uint64_t block_count_ = 0;
  ModelHeader header_;
};

}  // namespace tfidf
