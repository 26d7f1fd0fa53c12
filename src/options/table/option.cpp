#include "options/table/option.hpp"

namespace tfidf {

std::string Option::synopsis() const {
  std::string text = letter != 0 ? std::string{'-', letter, ',', ' '} : "";
  text.append("--").append(name);
  if (!value.empty()) text.append(" ").append(value);
  return text;
}

}  // namespace tfidf
