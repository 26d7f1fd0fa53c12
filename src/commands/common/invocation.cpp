#include "commands/common/invocation.hpp"

#include "commands/common/command.hpp"

namespace tfidf {

CommandSetup set_up(const Arguments& arguments) {
  const Command& command = *arguments.command;
  const std::optional<std::string> path = command.operands == Operands::models
                                              ? arguments.operands.front()
                                              : arguments.text_of("model");
  SharedModel model = path ? open_model(*path, resolve(arguments.options.resources)) : nullptr;
  const Purpose purpose{command.product == Product::model, command.defaults};
  Settings settings =
      resolve(arguments.options, purpose, model ? &model->header().recipe : nullptr);
  return {std::move(model), std::move(settings)};
}

}  // namespace tfidf
