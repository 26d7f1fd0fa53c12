#include "support/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <new>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// Ends runaway backtracking within a fraction of a second.
constexpr std::uint32_t match_limit = 10'000'000;
constexpr std::size_t stack_limit = mebibyte;

std::string pcre2_message(int code) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(code, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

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
  compiled->code.reset(
      pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                    PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C, &error,
                    &offset, context.get()));
  if (!compiled->code) {
    fail<UsageError>("{}: {} at offset {}", compiled->origin, pcre2_message(error), offset);
  }
  pcre2_jit_compile(compiled->code.get(), PCRE2_JIT_COMPLETE);
  pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_CAPTURECOUNT, &compiled->capture_count);
  compiled_ = std::move(compiled);
}

std::size_t Regex::capture_count() const {
  return compiled_->capture_count;
}

struct Matcher::State {
  Handle<pcre2_match_data, pcre2_match_data_free> data;
  Handle<pcre2_match_context, pcre2_match_context_free> context;
  Handle<pcre2_jit_stack, pcre2_jit_stack_free> stack;
};

Matcher::Matcher(Regex regex) : regex_(std::move(regex)), state_(std::make_unique<State>()) {
  state_->data.reset(pcre2_match_data_create_from_pattern(regex_.compiled_->code.get(), nullptr));
  state_->context.reset(pcre2_match_context_create(nullptr));
  if (!state_->data || !state_->context) throw std::bad_alloc();
  state_->stack.reset(pcre2_jit_stack_create(32 * kibibyte, stack_limit, nullptr));
  pcre2_jit_stack_assign(state_->context.get(), nullptr, state_->stack.get());
  pcre2_set_match_limit(state_->context.get(), match_limit);
  pcre2_set_heap_limit(state_->context.get(), stack_limit / kibibyte);
}

Matcher::Matcher(Matcher&& other) noexcept = default;
Matcher& Matcher::operator=(Matcher&& other) noexcept = default;
Matcher::~Matcher() = default;

bool Matcher::find(std::string_view text, std::size_t from) {
  text_ = text.data() != nullptr ? text : "";
  const int result = pcre2_match(regex_.compiled_->code.get(),
                                 reinterpret_cast<PCRE2_SPTR>(text_.data()), text_.size(), from,
                                 PCRE2_NO_UTF_CHECK, state_->data.get(), state_->context.get());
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
