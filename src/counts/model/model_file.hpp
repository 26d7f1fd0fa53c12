// The model file. docs/model-format.md gives its bytes, which never change within a version.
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

  /// The N of the formulas.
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

/// Equal headers and terms give equal bytes. Returns the number of terms.
std::uint64_t write_model(const ModelHeader& header, const TermWalk& terms, TempSpace& temp,
                          const WriteBytes& write);

/// An open model. All but its terms is checked at once, and they are as they are read. Thread-safe.
class ModelFile {
 public:
  /// `memory` is the budget, which the header and each single term must be well within.
  ModelFile(std::string name, ReadBytes read, std::uint64_t size, std::size_t memory);

  /// `file` is a regular file.
  static std::shared_ptr<const ModelFile> open(std::string name, File file, std::size_t memory);

  const std::string& name() const { return terms_.name; }
  const ModelHeader& header() const { return header_; }

  /// A copy of it keeps the file open.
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
