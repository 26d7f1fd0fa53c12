#include <utility>

#include "library/access.hpp"

namespace tfidf {

Input::Input(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Input Input::files(std::vector<std::string> paths) {
  // No paths are no documents: a program that found no files must not start to read stdin.
  return paths.empty() ? strings({}) : InputAccess::make(std::move(paths));
}

Input Input::stream(std::istream& bytes) {
  return InputAccess::make(&bytes);
}

Input Input::strings(std::span<const std::string> documents) {
  return columns({{"text", documents}});
}

Input Input::strings(std::initializer_list<std::initializer_list<std::string>> lists) {
  std::vector<std::string> documents;
  for (const auto& list : lists) documents.insert(documents.end(), list);
  return owning(std::move(documents));
}

Input Input::columns(const std::vector<Column>& columns) {
  if (columns.empty()) fail<UsageError>("a table needs at least one column");
  MemoryTable table;
  for (const Column& column : columns) {
    table.columns.push_back(
        {column.name, [rest = column.values]() mutable -> std::optional<std::string_view> {
           if (rest.empty()) return std::nullopt;
           return std::exchange(rest, rest.subspan(1)).front();
         }});
  }
  return InputAccess::make(std::move(table));
}

Input Input::owning(std::vector<std::string> documents) {
  // Each run copies the function, and so starts at the first document.
  const auto owned = std::make_shared<const std::vector<std::string>>(std::move(documents));
  return generator([owned, next = std::size_t{0}]() mutable -> std::optional<std::string_view> {
    if (next == owned->size()) return std::nullopt;
    return (*owned)[next++];
  });
}

Input Input::generator(std::function<std::optional<std::string_view>()> next) {
  return InputAccess::make(MemoryTable{{{"text", std::move(next)}}});
}

}  // namespace tfidf
