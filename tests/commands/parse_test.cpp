#include "commands/common/parse.hpp"

#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "commands/common/command.hpp"
#include "commands/common/records_output.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"
#include "helpers/catch.hpp"
#include "support/size.hpp"
#include "tfidf/error.hpp"

namespace tfidf {
namespace {

using Strings = std::vector<std::string>;

Arguments parsed(std::string_view line) {
  std::istringstream stream{std::string(line)};
  return parse_arguments({std::istream_iterator<std::string>(stream), {}});
}

void check_line(std::string_view line) {
  Arguments arguments = parsed(line);
  choose_records_output(arguments);
  check_usage(arguments);
}

void check_refused(std::string_view line, const std::string& part) {
  INFO(line);
  CHECK_THAT(testing::message_of<UsageError>([&] { check_line(line); }), testing::contains(part));
}

TEST_CASE("options and operands come in any order and spelling") {
  const Arguments arguments = parsed("fit a -qj4 - --tf=log -S 1.5G b --tf count -o - -- --strict");
  CHECK(arguments.command->name == "fit");
  CHECK(arguments.operands == Strings{"a", "-", "b", "--strict"});
  CHECK(arguments.get<RunArguments>().quiet);
  CHECK(arguments.options.resources.threads == 4U);
  CHECK(arguments.options.resources.memory == 1536 * mebibyte);
  CHECK(arguments.options.weights.tf == Tf::count);
  CHECK(arguments.text_of("output") == "-");
  CHECK_FALSE(arguments.options.input.strict);
}

TEST_CASE("a value may start with a dash") {
  const Options options =
      parsed("--idf-offset -1.5 --ignore-pattern -k\\d --ignore-pattern -- --terms --top,x")
          .options;
  CHECK(options.weights.idf_offset == -1.5);
  CHECK(options.terms.ignore_patterns == Strings{"-k\\d", "--"});
  CHECK(options.terms.terms == Strings{"--top", "x"});
}

TEST_CASE("values are read by their type") {
  const Arguments arguments =
      parsed("--ngrams 2 --max-df 50% --delimiter \\t --precision full --log-base 2 --count-blank");
  CHECK(arguments.options.terms.ngrams == NgramRange{2, 2});
  CHECK(arguments.options.weights.max_df == DfLimit(0.5));
  CHECK(arguments.options.input.delimiter == '\t');
  CHECK(arguments.get<OutputArguments>().precision == full_precision);
  CHECK(arguments.options.weights.log_base == LogBase::two);
  CHECK(arguments.options.weights.count_blank == true);
}

TEST_CASE("very many files are no burden") {
  CHECK(parse_arguments(Strings(200'000, "shard.txt")).operands.size() == 200'000);
}

TEST_CASE("a slip suggests the nearest name") {
  check_refused("--treads 2", "unknown option --treads; did you mean --threads?");
  check_refused("--thr=2", "did you mean --threads?");
  check_refused("--min_df 2", "did you mean --min-df?");
  check_refused("--ngram-range 2", "unknown option");
  check_refused("-top 2", "did you mean --top?");
  check_refused("-x", "unknown option -x; see tfidf --help");
  check_refused("-p skleran", "did you mean sklearn?");
  check_refused("--tf often", "relative, count, log, binary, augmented or bm25");
  check_refused("trnsform --model m", "did you mean tfidf transform?");
  check_refused("-j 2 vocab", "must come first");
}

TEST_CASE("a malformed value names its option") {
  for (const std::string line :
       {"--top -1", "--top 1.5", "--threads 99999999999", "--memory lots", "--precision 0",
        "--precision 18", "--ngrams 1-", "--min-df x", "--delimiter ab", "--terms a,,b", "--k1 x",
        "--field", "--strict=yes", "--id="}) {
    check_refused(line, line.substr(0, line.find_first_of(" =")));
  }
}

TEST_CASE("each command takes only what it can use") {
  check_refused("--prune", "use it with fit or merge");
  check_refused("rare --group-pattern a", "--group-pattern is not for rare");
  check_refused("rare -k 0", "--top");
  check_refused("fit -O csv -o m", "--output-format is not for fit");
  check_refused("fit", "needs -o");
  check_refused("merge -o m", "needs the models");
  check_refused("transform", "needs --model");
  check_refused("vocab --model m file", "reads no documents");
  check_refused("rare -o x.npz", "cannot write npz");
  CHECK_NOTHROW(check_line("merge a b -o m -f json -t logs -k 3 --keep-unseen"));
}

TEST_CASE("files and output options must fit together") {
  check_refused("transform --model -", "--model and the documents cannot both");
  check_refused("merge - - -o m", "cannot both");
  check_refused("--vocabulary -", "cannot both");
  check_refused("--float32", "npz");
  check_refused("--label y", "--labels-out");
  check_refused("--labels-out y", "--label");
  check_refused("--label y -O svmlight --group-by d", "--group-by");
  check_refused("transform --model m --keep-unseen -O dense", "--keep-unseen");
  check_refused("-o x --ids-out ./x", "both go to");
  check_refused("--vocabulary-out -", "both go to stdout");
  CHECK_NOTHROW(check_line("-o /dev/null --ids-out /dev/null"));
  CHECK_NOTHROW(check_line("--float32 -o X.NPZ"));
}

TEST_CASE("the extension chooses the format unless -O does") {
  CHECK(requested_format(parsed("-o a.ndjson"))->name == "jsonl");
  CHECK(requested_format(parsed("-o a.csv -O mtx"))->name == "mtx");
  CHECK_FALSE(requested_format(parsed("-o a.txt")));
}

TEST_CASE("a name means one kind of option in all commands, and a letter one name") {
  std::map<std::string_view, const Option*> by_name;
  std::map<char, std::string_view> by_letter;
  for (const Command& command : all_commands()) {
    std::set<std::string_view> names;
    for (const Option* option : command.listed_options()) {
      INFO(option->name);
      CHECK(names.insert(option->name).second);
      const Option& first = *by_name.emplace(option->name, option).first->second;
      CHECK(first.letter == option->letter);
      CHECK(first.value.empty() == option->value.empty());
      if (option->letter == 0) continue;
      CHECK(by_letter.emplace(option->letter, option->name).first->second == option->name);
    }
  }
}

TEST_CASE("no two options have the same place in a model") {
  std::set<int> positions;
  for (const OptionGroup* group : shared_groups()) {
    for (const Option& option : group->options) {
      if (option.binding.saved) CHECK(positions.insert(option.binding.saved->position).second);
    }
  }
}

TEST_CASE("each command's examples are valid") {
  for (const Command& command : all_commands()) {
    for (const Example& example : command.examples) {
      INFO(example.line);
      const std::string_view words = example.line.substr(example.line.find("tfidf ") + 6);
      CHECK(parsed(words).command == &command);
      CHECK_NOTHROW(check_line(words));
    }
  }
}

}  // namespace
}  // namespace tfidf
