#include <random>

#include "input/checks.hpp"

namespace tfidf::testing {

const InputOptions as_csv{.format = Format::csv};

TEST_CASE("CSV follows RFC 4180") {
  check_reads("id,text\r\n7,\"aa\r\nbb, \"\"cc\"\"\"\r\n8,dd\r\n", {.fields = {"text"}, .id = "id"},
              {"7=aa\r\nbb, \"cc\"", "8=dd"});
  check_reads("id,text\n1,my 5\" disk\n2,\n,\n3,\"a\" b", as_csv,
              {"1=my 5\" disk", "2=(blank)", "3=a b"});
  check_reads("a,b,g\nx,y,k\n,z,\n", {.fields = {"b", "a"}, .group_by = "g"},
              {"1=y\nx|field=k", "2=z|field="});
  check_reads("", as_csv, {});
  check_reads("id,text\n", as_csv, {});
  CHECK(read_bytes("\ntext\n\"a\nb\"\nc\n", as_csv).lines == std::vector<std::uint64_t>{3, 5});
}

TEST_CASE("CSV is read as spreadsheets save it") {
  check_reads(
      "\xef\xbb\xbf"
      "Export of May;;\n\nId; Text ;Score\n1;aa, bb;1,5\n;;\n2;cc;2,5\n",
      {.fields = {"text"}}, {"1=aa, bb", "2=cc"});
  check_reads("sep=|\r\nid|BODY\r\n1|a,b\r\n", as_csv, {"1=a,b"});
  check_reads("id\tMessage\n1\t\"a\tb\"\n", as_csv, {"1=a\tb"});
  check_reads("id,text\r1,\"a\nb\"\r2,c\r", as_csv, {"1=a\nb", "2=c"});
  check_reads("id,text\r\r\n1,a\r\r\n", as_csv, {"1=a"});
  check_reads("n,ТЕКСТ\n1,a\n", {.fields = {"текст"}}, {"1=a"});
  check_reads("id,text\n1,a,,\n", as_csv, {"1=a"});
  check_reads("1,x\nid,text\n2,a\n", as_csv, {"1=a"}, "input:1: this row looks like data");
}

TEST_CASE("tables may have no header") {
  check_reads("\"0\",\"1\",\"caf\xe9 open\"\n",
              {.format = Format::csv, .fields = {"3"}, .no_header = true, .encoding = "latin1"},
              {"1=café open"});
  check_reads("1;a, b\n", {.fields = {"2"}, .no_header = true}, {"1=a, b"}, "--delimiter");
  check_fails("1,a\n", {.format = Format::csv, .no_header = true}, "a number from 1 to 2");
  check_fails("1,a\n", {.fields = {"3"}, .no_header = true}, "(found: 1, 2)");
}

TEST_CASE("bars separate the cells of a header that nothing else splits") {
  check_reads("id|tweet\n1|sun, sea\n", as_csv, {"1=sun, sea"});
  check_reads("a|b\nx|y\n", {.fields = {"a|b"}}, {"1=x|y"});
  check_reads("a|b,c\n", {.fields = {"1"}, .no_header = true}, {"1=a|b"});
}

TEST_CASE("a column is found by a name that looks the same") {
  check_reads("id,\u200btext\u00a0\n1,a\n", as_csv, {"1=a"});
  check_reads("id,re\u0301sume\u0301\n1,a\n", {.fields = {"résumé"}}, {"1=a"});
}

TEST_CASE("a number names a column unless the header has it") {
  check_reads("id,comment\n1,good\n2,bad\n", {.fields = {"2"}, .id = "1"}, {"1=good", "2=bad"});
  check_reads("2,x\na,b\n", {.fields = {"2"}}, {"1=a"});
  check_reads("Survey\nid,2020\n1,a\n", {.fields = {"2020"}}, {"1=a"});
  check_reads("Survey\nid,comment\n1,a\n2,b\n", {.fields = {"2"}}, {"1=a", "2=b"},
              "input:1: this row is skipped");
  check_reads("Level,Source\nError,Disk,\"bad\nblock\"\nInfo,Svc,up\n", {.fields = {"3"}},
              {"1=bad\nblock", "2=up"});
  check_reads("7,good\n8,bad\n", {.fields = {"2"}}, {"1=bad"}, "use --no-header");
  check_fails("id,comment\n1,a\n", {.fields = {"3"}}, "named \"3\" (found: id, comment)");
}

TEST_CASE("a row that is whole only with backslash escapes is read with them") {
  check_reads(R"(text,n
"said \"go\", left",1
"a \"b\" c",2
"C:\",3
"two
\"lines\"",4
"a\", b",5
)",
              as_csv,
              {"1=said \"go\", left", "2=a \"b\" c", "3=C:\\", "4=two\n\"lines\"", "5=a\", b"});
  // Standard CSV takes these two rows for one.
  check_reads("text\n\"5\\\"\"\n\"next\"\n", as_csv, {"1=(blank)"}, "--escape-char");
}

TEST_CASE("an escape character works inside quotes") {
  const InputOptions spark{.fields = {"text"}, .escape_char = '\\'};
  check_reads(R"(text,n
"said \"go\", left",1
"C:\\",2
"a\b ""c""
\"",3
d\,4
)",
              spark, {"1=said \"go\", left", "2=C:\\", "3=a\\b \"c\"\n\"", "4=d\\"});
  CHECK_THROWS_WITH(read_bytes("", {.format = Format::lines, .escape_char = '\\'}),
                    contains("--escape-char does not apply"));
  CHECK_THROWS_AS(read_bytes("", {.format = Format::csv, .escape_char = ','}), UsageError);
}

TEST_CASE("escaped cells read back as written, wherever batches are cut") {
  std::mt19937 random(7);
  constexpr std::string_view alphabet = "a,\n\"\\";
  std::string table = "text,n\n";
  Strings expected;
  for (std::size_t row = 1; row <= 300; ++row) {
    std::string text;
    while (random() % 6 != 0) text += alphabet[random() % alphabet.size()];
    text.insert(random() % (text.size() + 1), 1, 'x');
    expected.push_back(fmt::format("{}={}", row, text));
    table += '"';
    for (const char byte : text) {
      if (byte == '"' || byte == '\\') table += '\\';
      table += byte;
    }
    table += "\",1\n";
  }
  const InputOptions spark{.format = Format::csv, .escape_char = '\\'};
  for (const std::size_t batch : {1, 37, 300, 1000}) {
    CHECK(read_bytes(table, spark, {batch, usual_limits.record_bytes}).documents == expected);
  }
}

TEST_CASE("empty rows of a lone column are kept or counted") {
  check_reads("text\naa\n\"\"\nbb\n", as_csv, {"1=aa", "2=(blank)", "3=bb"});
  check_reads("text\n\naa\n\nbb\n\n\n", as_csv, {"1=aa", "2=bb"}, "2 empty rows are skipped");
  check_reads("text\naa\n\n\n", as_csv, {"1=aa"});
}

TEST_CASE("TSV has no quoting") {
  check_reads("label\ttext\n1\t\"aa bb\n2\tcc\n", {.format = Format::tsv}, {"1=\"aa bb", "2=cc"});
}

TEST_CASE("TSV with a quoted header has quoting") {
  check_reads("\"n\"\t\"text\"\n1\t\"a\tb\nc\"\n2\t\"d\"\n", {.format = Format::tsv},
              {"1=a\tb\nc", "2=d"});
}

TEST_CASE("damage in a table is named") {
  check_reads("text,id\na,b,1\nc,2\n", as_csv, {"1=(blank)", "2=c"},
              "input:2: the row has 3 cells");
  check_reads("text,n\na\n", as_csv, {"1=a"}, "input:2: the row has 1 cell, but the header has 2");
  check_reads("text\na, b\n", as_csv, {"1=a, b"});
  check_reads("n,text\n1,\"a\n2,\"b\"\n3,c\n", as_csv, {"1=(blank)", "2=c"},
              "input:2: a quote joins");
  check_reads("n,text\n1,\xff\n", as_csv, {"1= "}, "input:2: invalid UTF-8");
  check_fails("n,text\n1,a\n\"2\n\",\"b\n3,c\n", as_csv, "input:4: the quote that opens");
  check_fails("n,text\n1\n", {.format = Format::csv, .strict = true}, "input:2:");
}

TEST_CASE("a missing column lists those found") {
  check_fails("id,user,text\n1,a,b\n", {.fields = {"txt"}},
              "input:1: no column named \"txt\" (found: id, user, text); choose one with --field");
  check_fails("id,review\n1,fine\n2,good, very\n", as_csv, "(found: id, review)");
  check_fails("Export\nid;review\n1;a,b,c\n2;d,e,f\n", as_csv, "(found: id, review)");
  check_fails(",review\n0,a\n1,b\n", as_csv, "(found: review)");
  check_fails("id,text\n", {.format = Format::csv, .id = "key"}, "choose one with --id");
  check_fails("id:text\n1:a\n", as_csv, "--delimiter");
  check_fails("id,\x96\x7b\x95\xb6\n", {.fields = {"本文"}}, "--encoding");
  const std::string start(58, 'a');
  check_fails(start + "本文,b\n", as_csv, "(found: " + start + "..., b)");
}

}  // namespace tfidf::testing
