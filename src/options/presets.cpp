#include "options/presets.hpp"

#include <array>

#include "options/spelling.hpp"

namespace tfidf {

const PresetRow& preset_row(Preset preset) {
  static constexpr std::array<PresetRow, value_names<Preset>.size()> rows{{
      // textbook
      {},
      // sklearn
      {{.tf = Tf::count,
        .idf = Idf::smooth,
        .idf_offset = 1,
        .log_base = LogBase::e,
        .norm = Norm::l2,
        .count_blank = true},
       Tokenizer::sklearn},
      // gensim
      {{.tf = Tf::count, .log_base = LogBase::two, .norm = Norm::l2, .count_blank = true}},
      // spark
      {{.tf = Tf::count, .idf = Idf::smooth, .log_base = LogBase::e, .count_blank = true}},
      // bm25
      {{.tf = Tf::bm25, .idf = Idf::bm25, .log_base = LogBase::e}},
  }};
  return rows.at(static_cast<std::size_t>(preset));
}

}  // namespace tfidf
