#include "support/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <new>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/python_pattern.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

static_assert(PCRE2_UNSET == SIZE_MAX, "the default `last_start` must mean no limit");

// Ends runaway backtracking within a fraction of a second. The allowances for each byte of
// text are there so that a pattern which takes linear time never meets a limit.
constexpr std::size_t match_limit = 10'000'000;
constexpr std::size_t steps_per_byte = 64;
constexpr std::size_t stack_limit = mebibyte;
constexpr std::size_t stack_per_byte = 1024;

using JitStack = Handle<pcre2_jit_stack, pcre2_jit_stack_free>;

bool is_out_of_stack(int result) {
  return result == PCRE2_ERROR_JIT_STACKLIMIT || result == PCRE2_ERROR_HEAPLIMIT;
}

std::uint32_t saturated(std::size_t limit) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(limit, UINT32_MAX));
}

/// Sets the memory for backtracking. Without a JIT compiler PCRE2 uses the heap and not the stack,
/// so both are limited.
void use_stack(pcre2_match_context* context, const JitStack& stack, std::size_t bytes) {
  pcre2_jit_stack_assign(context, nullptr, stack.get());
  pcre2_set_heap_limit(context, saturated(bytes / kibibyte));
}

std::string pcre2_message(int code) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(code, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

/// Whether PCRE2 could miss a match of this pattern. After failing at the CR of a CRLF, it skips
/// the LF unless the pattern names CR or LF. Python does not, so there `\s\S` matches from the LF.
/// This tries the pattern at an LF. It puts a space before that LF, because skipping is right for a
/// pattern that begins with `^`.
bool skips_possible_match(const pcre2_code* code) {
  std::uint32_t names_line_end = 0;
  pcre2_pattern_info(code, PCRE2_INFO_HASCRORLF, &names_line_end);
  if (names_line_end != 0) return false;
  const Handle<pcre2_match_data, pcre2_match_data_free> data(pcre2_match_data_create(1, nullptr));
  if (!data) throw std::bad_alloc();
  const int result =
      pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(" \n"), 2, 1,
                  PCRE2_ANCHORED | PCRE2_NOTEMPTY | PCRE2_PARTIAL_HARD, data.get(), nullptr);
  return result >= 0 || result == PCRE2_ERROR_PARTIAL;
}

/// Appending this to a pattern stops PCRE2 from skipping the LF, since it names CR. It matches
/// nothing, and first closes any open `\Q` or `#` comment.
constexpr std::string_view mention_of_return = "\\E(?#\n(?#)\\r{0}";

}  // namespace

struct Regex::Compiled {
  Handle<pcre2_code, pcre2_code_free> code;
  std::string origin;
  std::uint32_t capture_count = 0;
};

Regex::Regex(const std::string& pattern, std::string_view option) {
  const Handle<pcre2_compile_context, pcre2_compile_context_free> context(
      pcre2_compile_context_create(nullptr));
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);

  auto compiled = std::make_shared<Compiled>();
  compiled->origin = fmt::format("{} '{}'", option, pattern);
  int error = 0;
  PCRE2_SIZE offset = 0;
  const auto [text, ascii_classes] = respell_python_pattern(pattern);
  const std::uint32_t flags = PCRE2_UTF | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C |
                              PCRE2_USE_OFFSET_LIMIT | (ascii_classes ? 0 : PCRE2_UCP);
  const auto compile = [&](const std::string& source) {
    compiled->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(),
                                       flags, &error, &offset, context.get()));
  };
  compile(text);
  if (compiled->code && skips_possible_match(compiled->code.get())) {
    compile(text + std::string(mention_of_return));
  }
  if (!compiled->code) {
    fail<UsageError>("{}: {} at offset {}{}", compiled->origin, pcre2_message(error), offset,
                     text == pattern ? "" : fmt::format(" of '{}'", text));
  }
  pcre2_jit_compile(compiled->code.get(), PCRE2_JIT_COMPLETE);
  pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_CAPTURECOUNT, &compiled->capture_count);
  compiled_ = std::move(compiled);
}

std::size_t Regex::capture_count() const {
  return compiled_->capture_count;
}

std::string pcre2_version() {
  std::array<char, 64> version_and_date{};
  pcre2_config(PCRE2_CONFIG_VERSION, version_and_date.data());
  const std::string text = version_and_date.data();
  return text.substr(0, text.find(' '));
}

struct Matcher::State {
  Handle<pcre2_match_data, pcre2_match_data_free> data;
  Handle<pcre2_match_context, pcre2_match_context_free> context;
  JitStack stack;
};

Matcher::Matcher(Regex regex) : regex_(std::move(regex)), state_(std::make_unique<State>()) {
  state_->data.reset(pcre2_match_data_create_from_pattern(regex_.compiled_->code.get(), nullptr));
  state_->context.reset(pcre2_match_context_create(nullptr));
  if (!state_->data || !state_->context) throw std::bad_alloc();
  state_->stack.reset(pcre2_jit_stack_create(32 * kibibyte, stack_limit, nullptr));
  use_stack(state_->context.get(), state_->stack, stack_limit);
}

Matcher::Matcher(Matcher&& other) noexcept = default;
Matcher& Matcher::operator=(Matcher&& other) noexcept = default;
Matcher::~Matcher() = default;

bool Matcher::find(std::string_view text, std::size_t from, std::size_t last_start) {
  text_ = text.data() != nullptr ? text : "";
  return search(from, last_start, 0);
}

bool Matcher::find_next() {
  const std::string_view last = match();
  return search(last.data() + last.size() - text_.data(), PCRE2_UNSET,
                last.empty() ? PCRE2_NOTEMPTY_ATSTART : 0);
}

bool Matcher::search(std::size_t from, std::size_t last_start, std::uint32_t flags) {
  pcre2_match_context* context = state_->context.get();
  const std::size_t bytes = text_.size() - from;
  pcre2_set_match_limit(context, saturated(match_limit + steps_per_byte * bytes));
  pcre2_set_offset_limit(context, last_start);
  const auto attempt = [&] {
    return pcre2_match(regex_.compiled_->code.get(), reinterpret_cast<PCRE2_SPTR>(text_.data()),
                       text_.size(), from, PCRE2_NO_UTF_CHECK | flags, state_->data.get(), context);
  };
  int result = attempt();
  if (is_out_of_stack(result)) {
    // A repeated group takes stack for every repeat. Such a stack is outside the memory budget, so
    // there is only one at a time, and it is freed at once.
    static std::mutex large_stack_mutex;
    const std::lock_guard lock(large_stack_mutex);
    for (std::size_t size = stack_limit;
         is_out_of_stack(result) && size < stack_per_byte * bytes;) {
      size *= 4;
      const JitStack large(pcre2_jit_stack_create(stack_limit, size, nullptr));
      use_stack(context, large, size);
      result = attempt();
      use_stack(context, state_->stack, stack_limit);
    }
  }
  if (result >= 0) return true;
  if (result == PCRE2_ERROR_NOMATCH) return false;
  fail("{}: {}; write the pattern so that it backtracks less", regex_.compiled_->origin,
       pcre2_message(result));
}

std::optional<std::string_view> Matcher::capture(std::size_t group) const {
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(state_->data.get()) + 2 * group;
  if (bounds[0] == PCRE2_UNSET) return std::nullopt;
  return text_.substr(bounds[0], bounds[1] - bounds[0]);
}

}  // namespace tfidf
