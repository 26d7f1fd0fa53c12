#include <utility>

#include "input/checks.hpp"

namespace tfidf::testing {
namespace {

void check_stripped(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [html, text] : cases) check_reads(html, {.strip_html = true}, {"1=" + text});
}

}  // namespace

TEST_CASE("--unescape makes white space of its escapes") {
  check_reads(R"(\na\tb\rc\d\)", {.unescape = true}, {"1=\na\tb\rc\\d\\"});
  check_reads("text\n\\n\n", {.format = Format::csv, .unescape = true}, {"1=(blank)"});
  check_reads("id,text\na\\n,<b>b\\nc</b>\n",
              {.fields = {"text"}, .id = "id", .unescape = true, .strip_html = true},
              {"a\\n=b\nc"});
}

TEST_CASE("block tags separate words, and inline tags do not") {
  check_stripped({
      {"<p>hot</p><P><a href=\"/t?a>b\">#<SPAN>tea</span></a></p>", "hot #tea"},
      {"a<br>b<br/>c <hr> d", "a b c  d"},
      {"<dc:title>a</dc:title><link>b</link>", "a b"},
      {"<!DOCTYPE html><?xml v='>'?>a<!-- <p> -->b<!-->c", "abc"},
      {"a<script>x<y</b></SCRIPT >b<style>p{}</style>c<script/>d", "a b c d"},
      {"a<![CDATA[<b>b</b>]]>c", "a b c"},
      {"<a title=it's>a</a><a title=\"open>b", "ab"},
      {"<p></p>", "(blank)"},
  });
}

TEST_CASE("comments and values end where a browser ends them") {
  check_stripped({
      {"a<!-- x --!>b<!--->c<!----!>d", "abcd"},
      {"a<!--!> x -->b<!---!> x -> y --->c<!-- open", "abc"},
      {"<a href=x?q='1>a</a> it's", "a it's"},
      {"<a href=x=\"1 title = '>'>a</a> \"b\"", "a \"b\""},
  });
}

TEST_CASE("what only resembles a tag stays text") {
  for (const std::string text : {"1 < 2 > 0", "<3 >", "a<b", "a<b c", "<me@example.org>",
                                 "<https://example.org>", "<", "</", "<!", "AT&T &; &#; &#x &"}) {
    check_stripped({{text, text}});
  }
}

TEST_CASE("entities are decoded as in HTML5") {
  check_stripped({
      {"&lt;b&gt; &amp;amp;", "<b> &amp;"},
      {"&eacute;&Zcaron;&alpha;&fjlig;&CounterClockwiseContourIntegral;&zwnj;", "éŽαfj∳\u200c"},
      {"caf&eacute &notit; &notin; &alpha", "café ¬it; ∉ &alpha"},
      {"&#233;&#xE9&#X1F375;&#146;&#159;", "éé🍵’Ÿ"},
      {"&#0;&#xd800;&#99999999999;", "\ufffd\ufffd\ufffd"},
  });
}

}  // namespace tfidf::testing
