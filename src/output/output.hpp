// Results to bytes: what the rest of the program sees of this folder.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "analyses/rare/rare_document.hpp"
#include "support/walk.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

class OutputFile;

enum class OutputFormat { tsv, csv, jsonl, dense, table, npz, mtx, svmlight };

/// As `OutputStyle::precision`: the fewest digits that read back as the same number.
inline constexpr int full_precision = 0;

struct OutputStyle {
  OutputFormat format = OutputFormat::tsv;
  int precision = 6;  ///< 1 to 17, or `full_precision`
  bool float32 = false;
  bool colour = false;   ///< for `table`
  unsigned width = 100;  ///< for `table`, in terminal cells
};

/// Null where a file is not wanted. They outlive the writer, and the caller commits them.
struct OutputFiles {
  OutputFile* rows = nullptr;
  OutputFile* vocabulary = nullptr;
  OutputFile* ids = nullptr;
  OutputFile* labels = nullptr;
};

std::unique_ptr<RowWriter> make_row_writer(const OutputStyle& style, const OutputFiles& files);

/// These two take the formats tsv, csv, jsonl and table.
void write_vocabulary(const Walk<Column>& columns, const OutputStyle& style, OutputFile& file);
void write_rare(const Walk<RareDocument>& documents, const OutputStyle& style, OutputFile& file);

}  // namespace tfidf
