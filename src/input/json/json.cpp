#include "input/json/json.hpp"

#include <algorithm>
#include <utility>

#include "input/json/json_documents.hpp"
#include "input/json/json_scanner.hpp"
#include "input/records/syntax.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

using Follows = JsonScanner::Follows;

/// Whether `start`, which opens with a brace, has a record to a line; nothing if more is needed.
/// The first record may be broken: then a second that could not continue it decides.
std::optional<bool> sniff_json_lines(std::string_view start, bool complete) {
  if (!complete && start.find('\n') == not_found) return std::nullopt;
  const std::string_view line = trim_space(take_line(start));
  JsonScanner scanner("", false);
  std::size_t at = 0;
  if (scanner.next(line, at, Follows::nothing).kind == JsonScanner::Step::Kind::record) {
    return !trim_space(line.substr(at)).starts_with('{');
  }
  const std::string_view rest = trim_space(start);
  if (rest.empty()) return complete ? std::optional(true) : std::nullopt;
  if (!rest.starts_with('{')) return false;
  // Pretty-printers indent what continues a value; `{"data":[` and its like need not.
  if (rest.data()[-1] != '\n') return false;
  std::string open;
  for (at = 0; (at = find_any(line, at, '"', '{', '}', '[', ']')) < line.size(); ++at) {
    if (line[at] == '"') {
      at = json_string_end(line, at);
      if (at-- == not_found) return true;
    } else if (line[at] == '{' || line[at] == '[') {
      open += line[at];
    } else if (!open.empty()) {
      open.pop_back();
    }
  }
  return !open.ends_with('[') || (!line.ends_with('[') && !line.ends_with("},"));
}

/// All that is needed to parse from the start of a batch on.
struct JsonPosition {
  struct Shared {
    JsonPaths paths;
    bool tweets = false;
    std::string envelope_key;
  };

  /// Stops early once `usual_key` is known, if `probing`. Returns that key.
  std::string parse(std::string_view bytes, Emitter& emitter, bool last, bool probing) const {
    JsonDocuments documents(shared->paths, shared->tweets, usual_key, emitter);
    const auto goes_on = [&] { return !probing || documents.usual_key().empty(); };
    if (!scanner) {
      for (; !bytes.empty() && goes_on(); emitter.next_lines()) {
        const std::string_view line = take_line(bytes);
        if (is_blank_text(line)) continue;
        if (const auto cause = documents.add(line, false)) emitter.add_broken(*cause);
      }
      return documents.usual_key();
    }
    JsonScanner resumed = *scanner;
    for (std::size_t at = 0, counted = 0; goes_on();) {
      const auto [kind, text] =
          resumed.next(bytes, at, last ? Follows::nothing : Follows::new_token);
      const bool is_record = kind == JsonScanner::Step::Kind::record;
      const std::size_t start = is_record ? at - text.size() : at;
      emitter.next_lines(count_line_feeds(bytes.substr(counted, start - counted)));
      counted = start;
      if (kind == JsonScanner::Step::Kind::more) break;
      const auto cause = is_record ? documents.add(text, resumed.in_envelope())
                                   : fmt::format("broken JSON: {}", text);
      if (cause) fail("{}; mend it, as only JSON Lines can be read past a broken record", *cause);
    }
    return documents.usual_key();
  }

  std::shared_ptr<const Shared> shared;
  std::string usual_key;
  std::optional<JsonScanner> scanner;  ///< nothing for JSON Lines
};

class JsonSyntax final : public Syntax, RecordSink {
 public:
  JsonSyntax(const ReadPlan& plan, bool tweets) : plan_(plan) {
    JsonPosition::Shared shared{json_paths(plan), tweets};
    shared.envelope_key = shared.tweets ? "statuses" : shared.paths.sole_array();
    seeks_key_ = !shared.tweets && !plan.fields[0].name;
    position_.shared = std::make_shared<const JsonPosition::Shared>(std::move(shared));
  }

  std::optional<Preamble> begin(std::string_view start, Shown shown) override {
    // A first line longer than this is taken for a whole file without line ends.
    constexpr std::size_t longest = 4 * mebibyte;
    const bool at_limit = start.size() > longest || shown == Shown::most_allowed;
    const bool complete = shown == Shown::all && !at_limit;
    start = start.substr(0, longest);
    start.remove_prefix(std::min(start.find_first_not_of(ascii_space), start.size()));

    const bool tweets = position_.shared->tweets;
    std::optional<bool> lines;
    if (start.starts_with('{')) {
      lines = sniff_json_lines(start, complete);
    } else if (start.starts_with('[') ||
               (tweets && (start.starts_with("window.") || start.starts_with("Grailbird.")))) {
      lines = false;
    } else if (complete || start.find('\n') != not_found) {
      lines = true;
    }
    if (!lines && !at_limit) return std::nullopt;
    if (!lines.value_or(false)) position_.scanner.emplace(position_.shared->envelope_key, tweets);
    return Preamble{};
  }

  std::size_t whole_records(std::string_view bytes) override {
    if (!position_.scanner) return whole_lines(bytes);
    scanned_ = position_.scanner;
    for (std::size_t at = 0;;) {
      const JsonScanner::Step::Kind kind = scanned_->next(bytes, at, Follows::unknown).kind;
      if (kind == JsonScanner::Step::Kind::more) return at;
      if (kind == JsonScanner::Step::Kind::broken) return at + 1;  // for the parser to report
    }
  }

  bool cuts_at_any_line() const override { return !position_.scanner && !seeks_key_; }

  BatchParser take(std::string_view bytes, bool last) override {
    BatchParser parser = [from = position_, last](std::string_view batch, Emitter& emitter) {
      from.parse(batch, emitter, last, false);
    };
    if (seeks_key_ && !last) seek_key(bytes);
    if (position_.scanner) position_.scanner = scanned_;
    return parser;
  }

  std::string_view describe_record(std::string_view /*bytes*/) const override {
    return "the record";
  }

 private:
  /// The first record with a usual text field decides for all later batches, so until it is found,
  /// each batch is parsed here too.
  void seek_key(std::string_view bytes) {
    RecordScratch scratch;
    ParseReport ignored;
    Emitter emitter(plan_, "", *this, scratch, ignored);
    try {
      position_.usual_key = position_.parse(bytes, emitter, false, true);
      seeks_key_ = position_.usual_key.empty();
    } catch (const Error&) {
      seeks_key_ = false;  // the batch's own parser ends the run with it
    }
  }

  void add(const Record& /*record*/) override {}

  const ReadPlan& plan_;
  JsonPosition position_;
  std::optional<JsonScanner> scanned_;  ///< where `whole_records` stopped
  bool seeks_key_ = false;
};

}  // namespace

std::unique_ptr<Syntax> json_syntax(const ReadPlan& plan) {
  return std::make_unique<JsonSyntax>(plan, /*tweets=*/false);
}

std::unique_ptr<Syntax> twitter_syntax(const ReadPlan& plan) {
  return std::make_unique<JsonSyntax>(plan, /*tweets=*/true);
}

void check_json_paths(const ReadPlan& plan) {
  json_paths(plan);
}

}  // namespace tfidf
