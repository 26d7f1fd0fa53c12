#include "output/report/formula_text.hpp"

#include <fmt/format.h>

#include <string_view>

namespace tfidf {
namespace {

std::string_view logarithm_name(const Formula& formula) {
  return formula.log_base == LogBase::e     ? "ln"
         : formula.log_base == LogBase::two ? "log₂"
                                            : "log₁₀";
}

std::string tf_expression(const Formula& formula) {
  switch (formula.tf) {
    case Tf::relative:
      return "c / L";
    case Tf::count:
      return "c";
    case Tf::log:
      return fmt::format("(1 + {}(c))", logarithm_name(formula));
    case Tf::binary:
      return "1";
    case Tf::augmented:
      return "(0.5 + 0.5 c / the document’s largest c)";
    case Tf::bm25:
      return fmt::format("c / (c + {0} (1 − {1} + {1} L / mean L))", formula.k1, formula.b);
  }
  return {};
}

std::string idf_without_offset(const Formula& formula) {
  const std::string_view log = logarithm_name(formula);
  switch (formula.idf) {
    case Idf::plain:
      return fmt::format("{}(N / df)", log);
    case Idf::smooth:
      return fmt::format("{}((1 + N) / (1 + df))", log);
    case Idf::probabilistic:
      return fmt::format("max(0, {}((N − df) / df))", log);
    case Idf::bm25:
      return fmt::format("{}(1 + (N − df + 0.5) / (df + 0.5))", log);
    case Idf::none:
      return "1";
  }
  return {};
}

std::string idf_expression(const Formula& formula) {
  if (formula.idf_offset == 0) return idf_without_offset(formula);
  return fmt::format("({} + {})", idf_without_offset(formula), formula.idf_offset);
}

}  // namespace

std::string idf_text(const Formula& formula) {
  return fmt::format("idf = {}, where df of the N documents hold the term.",
                     idf_expression(formula));
}

std::string weight_text(const Formula& formula) {
  const bool uses_length = formula.tf == Tf::relative || formula.tf == Tf::bm25;
  return fmt::format(
      "weight = {} × {}, where the term occurs c times in a document{}, and df of the N documents "
      "hold it.{}",
      tf_expression(formula), idf_expression(formula), uses_length ? " of L terms" : "",
      formula.norm == Norm::l1   ? " A document’s weights are then divided by their L1 norm."
      : formula.norm == Norm::l2 ? " A document’s weights are then divided by their L2 norm."
                                 : "");
}

}  // namespace tfidf
