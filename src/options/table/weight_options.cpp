// The options that choose the terms to keep, and turn their counts into weights.
#include "options/table/saved_setting.hpp"

#include <cmath>

namespace tfidf {

namespace {

/// A share is a double that is multiplied by N, in scikit-learn and in every stored model. But the
/// double nearest to 7% lies above it, and would drop a term that 7 of 100 documents have. A
/// percentage therefore takes the next double in the direction `outwards`, where that matters.
void include_boundary(const std::optional<std::string>& text, std::optional<DfLimit>& limit,
                      double outwards) {
  double* const share = limit ? std::get_if<double>(&*limit) : nullptr;
  if (share == nullptr || !text || !text->ends_with('%') || *share <= 0 || *share >= 1) return;
  const auto exact = parse_value<long double>(text->substr(0, text->size() - 1) + "e-2");
  // The product's own rounding takes back a relative error of up to 2^-54. The rest of this number
  // allows for the error of `exact`.
  constexpr long double harmless = 0x1.008p-54L;
  if (exact && (*exact - *share) * outwards > *exact * harmless) {
    *share = std::nextafter(*share, outwards);
  }
}

}  // namespace

void make_percentages_exact(OptionValues& values) {
  WeightOptions& weights = values.options.weights;
  if (weights.preset == Preset::sklearn) return;
  include_boundary(values.text_of("min-df"), weights.min_df, -1);
  include_boundary(values.text_of("max-df"), weights.max_df, 1);
}

const OptionGroup& weight_options() {
  static const OptionGroup group{
      "Weights",
      "A weight is tf times idf. Below, c is a term's count in a document, L is the sum of c over "
      "the document's kept terms, N is the number of documents, and df is the number that hold the "
      "term. An option wins over the preset wherever it stands, and the preset over the model.",
      {
          {"preset", 'p', "NAME", into<&WeightOptions::preset>(), "A whole formula, by name",
           "`textbook` is `--tf relative --idf plain --log-base 10 --norm none`. `sklearn` is "
           "`--tf count --idf smooth --idf-offset 1 --log-base e --norm l2 --count-blank -t "
           "sklearn`. `gensim` is `--tf count --idf plain --log-base 2 --norm l2 --count-blank`. "
           "`spark` is `--tf count --idf smooth --log-base e --norm none --count-blank`. `bm25` is "
           "`--tf bm25 --idf bm25 --log-base e --norm none`."},
          {"tf", 0, "NAME", saved<&WeightOptions::tf, &Formula::tf>(15), "The term frequency",
           "`relative` is c/L, `count` is c, `log` is 1 + log c, `binary` is 1, `augmented` is 0.5 "
           "+ 0.5 c/(largest c), and `bm25` is c/(c + k1 (1 - b + b L/(mean L)))."},
          {"idf", 0, "NAME", saved<&WeightOptions::idf, &Formula::idf>(16),
           "The inverse document frequency",
           "`plain` is log(N/df), `smooth` is log((1 + N)/(1 + df)), `probabilistic` is log((N - "
           "df)/df) but at least 0, `bm25` is log(1 + (N - df + 0.5)/(df + 0.5)), and `none` is "
           "1."},
          {"idf-offset", 0, "X", saved<&WeightOptions::idf_offset, &Formula::idf_offset>(17),
           "A number to add to every idf", "From -1000000 to 1000000."},
          {"log-base", 0, "BASE", saved<&WeightOptions::log_base, &Formula::log_base>(18),
           "The base of the logarithms in tf and idf"},
          {"norm", 0, "NAME", saved<&WeightOptions::norm, &Formula::norm>(19),
           "Scale each document's weights to length 1",
           "A document whose weights are all 0 is left as it is."},
          {"k1", 0, "X", saved<&WeightOptions::k1, &Formula::k1>(20),
           "How slowly the `bm25` tf saturates", "From 0 to 1000000."},
          {"b", 0, "X", saved<&WeightOptions::b, &Formula::b>(21),
           "How much the `bm25` tf depends on length", "From 0 to 1."},
          {"count-blank", 0, "", saved<&WeightOptions::count_blank, &Formula::count_blank>(22),
           "Let documents with no text count in idf", "scikit-learn, gensim and Spark count them."},
      }};
  return group;
}

const OptionGroup& limit_options() {
  static const OptionGroup group{
      "Limits on terms",
      "",
      {
          {"min-df", 0, "X", saved<&WeightOptions::min_df, &TermLimits::min_df>(23),
           "Keep the terms in at least this many documents",
           "X is a count such as `5`, or a share such as `0.1` or `10%`. A whole number is a "
           "count, so `1` is one document and `1.0` is all of them. A share is multiplied by N and "
           "not rounded."},
          {"max-df", 0, "X", saved<&WeightOptions::max_df, &TermLimits::max_df>(24),
           "Keep the terms in at most this many documents", "It is spelled like `--min-df`."},
          {"max-features", 0, "K",
           saved<&WeightOptions::max_features, &TermLimits::max_features>(25),
           "Keep the K most frequent terms",
           "It applies after the df limits, by total count, or by df with `--tf binary`. Byte "
           "order breaks ties."},
          {"vocabulary", 0, "FILE",
           saved_list<&TermLimits::vocabulary>(26, input_file(into<&WeightOptions::vocabulary>())),
           "Keep only these terms, as columns in this order",
           "Only a line's first tab-separated cell is read, so the output of `--vocabulary-out` "
           "serves."},
      }};
  return group;
}

}  // namespace tfidf
