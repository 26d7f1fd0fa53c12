// A recipe as bytes. Saved models depend on all of this, so it may only be added to.
//
//     recipe = { string(name) string(value) }
//     string = its length in bytes as an unsigned LEB128 number, then the bytes
//
// A name is an option's long flag without the dashes. A value is spelled as on the command line,
// with "true" for a switch; that of a list is a row of strings. Entries come in the order of
// `SavedSetting::position`, and one whose value is the default is left out. So equal recipes give
// equal bytes, and an older reader refuses a new option only in a model that uses it.
#include "options/recipe_bytes.hpp"

#include <algorithm>

#include "options/checks.hpp"
#include "options/table/saved_setting.hpp"
#include "support/budget.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

/// The options that a model keeps, in the order of its file.
const std::vector<const Option*>& saved_options() {
  static const auto sorted = [] {
    std::vector<const Option*> found;
    for (const OptionGroup* group :
         {&document_options(), &term_options(), &weight_options(), &limit_options()}) {
      for (const Option& option : group->options) {
        if (option.binding.saved) found.push_back(&option);
      }
    }
    std::ranges::sort(found, {},
                      [](const Option* option) { return option->binding.saved->position; });
    return found;
  }();
  return sorted;
}

[[noreturn]] void refuse_recipe(std::string_view cause) {
  fail("the model's options are damaged: {}", cause);
}

std::string_view take_recipe_string(Unpacker& in) try {
  return in.string();
} catch (const Malformed& damage) {
  refuse_recipe(damage.what());
}

template <class List>
std::string encode_list(const List& list) {
  std::string bytes;
  for (std::size_t position = 0; position < list.size(); ++position) {
    put_string(bytes, list[position]);
  }
  return bytes;
}

}  // namespace

std::string encode_setting(const SharedWords& words) {
  return words ? encode_list(*words) : "";
}

std::string encode_setting(const StringList& list) {
  return encode_list(list);
}

void refuse_setting(std::string_view name, std::string_view text, bool is_choice) {
  if (is_choice) fail("the model uses --{} {}, which needs a newer tfidf", name, excerpt(text));
  refuse_recipe(fmt::format("--{} has no valid value", name));
}

void decode_setting(std::string_view /*name*/, std::string_view text, SharedWords& words) {
  auto list = std::make_shared<WordList>();
  for (Unpacker in(text); !in.done();) list->add(take_recipe_string(in));
  words = std::move(list);
}

void decode_setting(std::string_view /*name*/, std::string_view text, StringList& list) {
  for (Unpacker in(text); !in.done();) list.emplace_back(take_recipe_string(in));
}

std::string show_list(std::string_view encoded) {
  std::string shown;
  Unpacker in(encoded);
  for (int count = 0; count < 3 && !in.done(); ++count) {
    shown.append(count > 0 ? "," : "").append(in.string());
  }
  return in.done() ? shown : shown + ",...";
}

std::string encode(const Recipe& recipe) {
  std::string bytes;
  const Recipe defaults;
  for (const Option* option : saved_options()) {
    const SavedSetting& setting = *option->binding.saved;
    const std::string text = setting.encode(recipe);
    if (text == setting.encode(defaults)) continue;
    put_string(bytes, option->name);
    put_string(bytes, text);
  }
  return bytes;
}

void check_lists_fit(std::string_view bytes, std::size_t budget) {
  std::size_t memory = 0;
  for (Unpacker in(bytes); !in.done();) {
    const std::string_view name = take_recipe_string(in);
    Unpacker words(take_recipe_string(in));
    const bool is_packed = name == "vocabulary";
    if (!is_packed && name != "terms" && name != "stop-words") continue;
    // A job holds several copies: two of a vocabulary with its index, and three of other lists.
    while (!words.done()) {
      const std::size_t size = take_recipe_string(words).size();
      memory += is_packed ? 2 * size + 52 : 3 * (size + sizeof(std::string));
    }
  }
  // The limit is a little above what the memory plan allows for lists, so this check never refuses
  // a model that could be used.
  constexpr std::size_t program_bytes = 16 * mebibyte;
  if (!Budget(budget).without(program_bytes).split(9, 7)[0].holds(memory)) {
    fail(
        "the model's lists of terms take {}, which leaves too little of the budget; raise --memory",
        format_size(memory));
  }
}

Recipe decode_recipe(std::string_view bytes) {
  Recipe recipe;
  for (Unpacker in(bytes); !in.done();) {
    const std::string_view name = take_recipe_string(in);
    const std::string_view text = take_recipe_string(in);
    const auto found = std::ranges::find(saved_options(), name, &Option::name);
    if (found == saved_options().end()) {
      fail("the model uses --{}, which needs a newer tfidf", excerpt(name));
    }
    (*found)->binding.saved->decode(recipe, name, text);
  }
  try {
    normalise(recipe);
  } catch (const UsageError& error) {
    refuse_recipe(error.what());
  }
  // Encoding it again shows up repeated entries, a wrong order and any other second spelling.
  if (encode(recipe) != bytes) refuse_recipe("they are not in canonical form");
  return recipe;
}

std::optional<RecipeDifference> find_difference(const Recipe& first, const Recipe& second) {
  for (const Option* option : saved_options()) {
    const SavedSetting& setting = *option->binding.saved;
    if (setting.encode(first) == setting.encode(second)) continue;
    return RecipeDifference{option->name, setting.show(first), setting.show(second)};
  }
  return std::nullopt;
}

}  // namespace tfidf
