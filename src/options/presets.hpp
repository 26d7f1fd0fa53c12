#pragma once

#include <optional>

#include "options/settings.hpp"

namespace tfidf {

struct PresetRow {
  Formula formula;
  std::optional<Tokenizer> tokenizer;
};

const PresetRow& preset_row(Preset preset);

}  // namespace tfidf
