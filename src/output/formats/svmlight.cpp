// `svmlight`: a line for each document, with its label and then one-based `column:weight` pairs.
#include <cmath>

#include "options/spelling.hpp"
#include "output/format.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "weights/column_sorter.hpp"

namespace tfidf {
namespace {

std::string_view without_outer_spaces(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == text.npos) return {};
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

bool is_finite_number(std::string_view text) {
  const std::optional<double> value = parse_value<double>(text);
  return value && std::isfinite(*value);
}

class SvmlightFormat final : public Formatter {
 public:
  SvmlightFormat(const OutputStyle& style, OutputFile& file, bool labels_kept)
      : channel_(file), numbers_(style.precision, style.float32), labels_kept_(labels_kept) {}

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return encoder_of([this, &sink = sinks.add(channel_), sorter = ColumnSorter()](
                          const Row& row, std::span<const BatchTerm> terms) mutable {
      sink.put(label_of(row));
      char* out = sink.cursor();
      for (const auto& [column, weight] : sorter.sort(row.cells, terms)) {
        out = sink.ready(out);
        *out++ = ' ';
        out = write_integer(out, column + 1);
        *out++ = ':';
        out = numbers_.write(out, weight);
      }
      sink.set_cursor(out);
      sink.put('\n');
    });
  }

 private:
  std::string_view label_of(const Row& row) const {
    const std::string_view label = without_outer_spaces(row.fields[0].value_or(""));
    if (label.empty()) return "0";
    if (is_finite_number(label)) return label;
    if (labels_kept_) return "0";
    fail(
        "document {}: svmlight needs a number as the label, not \"{}\"; "
        "keep such labels beside the matrix with --labels-out",
        row.number, excerpt(label));
  }

  Channel channel_;
  NumberFormat numbers_;
  bool labels_kept_;
};

/// Labels that go to a file of their own need not be numbers.
std::unique_ptr<Formatter> make_svmlight_formatter(const OutputStyle& style,
                                                   const OutputFiles& files) {
  return std::make_unique<SvmlightFormat>(style, *files.rows, files.labels != nullptr);
}

}  // namespace

OutputFormat svmlight_format() {
  return {.name = "svmlight",
          .extensions = {".svmlight", ".svm", ".libsvm"},
          .make_formatter = make_svmlight_formatter,
          .has_columns = true,
          .is_matrix = true};
}

}  // namespace tfidf
