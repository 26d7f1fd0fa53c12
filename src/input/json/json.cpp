#include "input/json/json.hpp"

#include <algorithm>
#include <utility>

#include "input/content/content_format.hpp"
#include "input/content/json_shape.hpp"
#include "input/content/prose.hpp"
#include "input/json/json_documents.hpp"
#include "input/json/json_scanner.hpp"
#include "input/records/syntax.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

using Follows = JsonScanner::Follows;

/// Decides whether a file that opens with a brace is JSON Lines, or returns nothing if it needs
/// more bytes. If the first line is not a whole record, the file is still JSON Lines when the
/// second line starts an object that cannot be a continuation of the first.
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
  // A pretty-printer indents nested objects. An unindented object can still be nested, as after
  // `{"data":[`, so check which brackets the first line leaves open.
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

/// Takes the next object from the front of `line`, or returns an empty view if none comes next. It
/// first skips separators. These include NULs, which a log gets when it is truncated while open,
/// and RS, which starts a record in RFC 7464.
std::string_view take_object(std::string_view& line) {
  constexpr std::string_view between("\0\x1e ,\t\r", 6);
  line.remove_prefix(std::min(line.find_first_not_of(between), line.size()));
  std::size_t end = 0;
  if (!line.starts_with('{')) return {};
  const JsonScanner::Step step = JsonScanner("", false).next(line, end, Follows::nothing);
  if (step.kind != JsonScanner::Step::Kind::record) return {};
  line.remove_prefix(end);
  return step.text;
}

/// A line that does not parse as it stands may need repair, or be several records, as when a file
/// with no last line end was joined to another.
void add_unclean_line(std::string_view line, JsonDocuments& documents, ParserOutput& output) {
  const auto add = [&](std::string_view record) {
    if (const auto cause = documents.add(record, false)) output.add_broken(*cause);
  };
  std::string_view rest = line;
  while (!take_object(rest).empty()) {
  }
  if (!rest.empty()) return add(line);
  for (std::string_view record; !(record = take_object(line)).empty();) {
    output.begin_record_as_line(record);
    add(record);
  }
}

/// A value of several lines loses the white space between its tokens, and nothing else.
std::string on_one_line(std::string_view value) {
  std::string line(value);
  if (value.find('\n') == not_found) return line;
  line.resize(value.size() + padding);
  std::size_t size = 0;
  if (simdjson::minify(value.data(), value.size(), line.data(), size) != simdjson::SUCCESS) {
    return std::string(value);  // the parser refuses it
  }
  line.resize(size);
  return line;
}

/// The state at the start of a batch, which lets the batch be parsed on any thread.
struct JsonParserState {
  struct Shared {
    JsonPaths paths;
    bool tweets = false;
    std::string envelope_key;
  };

  /// Parses a batch and returns the key that holds the text by default, if that is known by then.
  /// With `probing`, it stops as soon as the key is known.
  std::string parse(std::string_view bytes, ParserOutput& output, bool last, bool probing) const {
    JsonDocuments documents(shared->paths, shared->tweets, usual_key, output);
    const auto goes_on = [&] { return !probing || documents.usual_key().empty(); };
    if (!scanner) {
      for (; !bytes.empty() && goes_on(); output.next_lines()) {
        const std::string_view line = output.take_record_line(bytes);
        if (is_blank_text(line)) {
          output.skip_record();
        } else if (!documents.add_if_clean(line)) {
          add_unclean_line(line, documents, output);
        }
      }
      return documents.usual_key();
    }
    JsonScanner resumed = *scanner;
    for (std::size_t at = 0, counted = 0; goes_on();) {
      const auto [kind, text] =
          resumed.next(bytes, at, last ? Follows::nothing : Follows::new_token);
      const bool is_record = kind == JsonScanner::Step::Kind::record;
      const std::size_t start = is_record ? at - text.size() : at;
      output.next_lines(count_line_feeds(bytes.substr(counted, start - counted)));
      counted = start;
      if (kind == JsonScanner::Step::Kind::more) break;
      if (is_record && output.plan().copies_records())
        output.begin_record_as_line(on_one_line(text));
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
    JsonParserState::Shared shared{json_paths(plan), tweets};
    shared.envelope_key = shared.tweets ? "statuses" : shared.paths.sole_array();
    seeks_key_ = !shared.tweets && !plan.fields[0].name;
    state_.shared = std::make_shared<const JsonParserState::Shared>(std::move(shared));
  }

  std::optional<Preamble> read_preamble(std::string_view start, Coverage coverage) override {
    const auto judged = seeks_key_ ? judged_start(start, coverage, plan_) : TextStart{};
    if (!judged) return std::nullopt;
    // If the first line is longer than this, the file is assumed not to be JSON Lines.
    constexpr std::size_t longest = 4 * mebibyte;
    const bool at_limit = start.size() > longest || coverage == Coverage::at_limit;
    const bool complete = coverage == Coverage::whole_file && !at_limit;
    start = start.substr(0, longest);
    start.remove_prefix(std::min(start.find_first_not_of(ascii_space), start.size()));

    const bool tweets = state_.shared->tweets;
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
    if (!lines.value_or(false)) state_.scanner.emplace(state_.shared->envelope_key, tweets);
    return seeks_key_ ? choose_prose(*judged) : Preamble{};
  }

  std::size_t whole_records(std::string_view bytes) override {
    if (!state_.scanner) return whole_lines(bytes);
    scanned_ = state_.scanner;
    for (std::size_t at = 0;;) {
      const JsonScanner::Step::Kind kind = scanned_->next(bytes, at, Follows::unknown).kind;
      if (kind == JsonScanner::Step::Kind::more) return at;
      if (kind == JsonScanner::Step::Kind::broken) return at + 1;  // for the parser to report
    }
  }

  bool cuts_by_tail() const override { return !state_.scanner && !seeks_key_; }

  BatchParser make_parser(std::string_view bytes, bool last) override {
    BatchParser parser = [from = state_, last](std::string_view batch, ParserOutput& output) {
      from.parse(batch, output, last, false);
    };
    if (seeks_key_ && !last) seek_key(bytes);
    if (state_.scanner) state_.scanner = scanned_;
    return parser;
  }

  std::string_view describe_record(std::string_view /*bytes*/) const override {
    return "the record";
  }

 private:
  /// If no field has a usual name and one clearly holds prose, that one is the text.
  Preamble choose_prose(const TextStart& start) {
    const std::vector<std::string> paths = json_prose_fields(start);
    if (paths.empty()) return {};
    state_.usual_key = paths.front();
    seeks_key_ = false;
    return {0, [paths](std::string_view /*bytes*/, ParserOutput& output) {
              if (paths.size() > 1) throw Error(prose_message(paths, "field"));
              output.add_diagnostic(Diagnostic::Kind::note, prose_message(paths, "field"));
            }};
  }

  /// Without --field, the first record that has one of `usual_text_fields` fixes the key for the
  /// rest of the file. Until that record is found, each batch is also parsed here, serially.
  void seek_key(std::string_view bytes) {
    RecordScratch scratch;
    ParseReport ignored;
    ParserOutput output(plan_, "", *this, scratch, ignored);
    output.copy_no_records();
    try {
      state_.usual_key = state_.parse(bytes, output, false, true);
      seeks_key_ = state_.usual_key.empty();
    } catch (const Error&) {
      seeks_key_ = false;  // the batch's parser will report the same error
    }
  }

  void add(const Record& /*record*/) override {}

  const ReadPlan& plan_;
  JsonParserState state_;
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
