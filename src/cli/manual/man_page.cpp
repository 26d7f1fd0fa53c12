#include <fmt/format.h>

#include <cctype>

#include "cli/manual/manual.hpp"

namespace tfidf {
namespace {

/// One line of roff, in which backquoted text is bold and stays exactly as it must be typed.
std::string as_roff(std::string_view text) {
  std::string line = "\\&";
  bool bold = false;
  for (const char letter : text) {
    if (letter == '`') {
      bold = !bold;
      line += bold ? "\\fB" : "\\fR";
    } else if (letter == '\\') {
      line += "\\e";
    } else if (letter == '-') {
      line += "\\-";
    } else if (letter == '\'') {
      line += "\\(aq";
    } else if (letter == '^') {
      line += "\\(ha";
    } else {
      line += letter;
    }
  }
  return line + '\n';
}

std::string roff_heading(std::string_view title) {
  std::string upper(title);
  for (char& letter : upper) letter = static_cast<char>(std::toupper(letter & 0xff));
  return fmt::format(".SH \"{}\"\n", upper);
}

std::string roff_entry(std::string_view term, std::string_view text) {
  return ".TP\n" + as_roff(fmt::format("`{}`", term)) + as_roff(text);
}

}  // namespace

std::string man_page(std::string_view version) {
  std::string page = fmt::format(
      ".\\\" -*- coding: UTF-8 -*-\n.TH TFIDF 1 \"\" \"tfidf {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\ntfidf \\- fast, exact TF-IDF weights in fixed memory\n.SH SYNOPSIS\n.nf\n",
      version);
  for (const Command& command : all_commands()) page += as_roff(command.synopsis);
  page += ".fi\n" + roff_heading("Description");
  for (const Command& command : all_commands()) {
    std::string text = fmt::format("{}. {}", command.summary, introduce(command));
    text[0] = static_cast<char>(std::toupper(text[0]));
    page += roff_entry(command.synopsis, text);
  }
  page += roff_heading("Options");
  for (const Command& command : all_commands()) {
    if (!command.own.empty()) page += fmt::format(".SS Options of {}\n", command.title());
    for (const Option& option : command.own)
      page += roff_entry(option.synopsis(), describe(option, command, Depth::details));
  }
  for (const OptionGroup* group : shared_groups()) {
    page += fmt::format(".SS {}\n", group->title);
    if (const std::string text = introduce(*group, Depth::details); !text.empty())
      page += as_roff(text);
    for (const Option& option : group->options) {
      page += roff_entry(option.synopsis(), describe(option, *group, Depth::details));
    }
  }
  for (const Topic& topic : manual_topics())
    page += roff_heading(topic.title) + as_roff(topic.text);
  page += roff_heading("Examples");
  for (const Command& command : all_commands()) {
    for (const Example& example : command.examples) {
      page += ".TP\n" + as_roff(fmt::format("{}:", example.purpose)) +
              as_roff(fmt::format("`{}`", example.line));
    }
  }
  return page;
}

}  // namespace tfidf
