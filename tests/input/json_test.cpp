#include <cstdlib>

#include "input/checks.hpp"

namespace tfidf::testing {

const InputOptions as_json{.format = Format::json};
const InputOptions as_tweets{.format = Format::twitter};

TEST_CASE("JSON is read in each of its layouts") {
  const Strings two{"1=aa", "2=bb"};
  check_reads("{\"text\":\"aa\"}\r\n\r\n\xef\xbb\xbf{\"text\":\"bb\"}", as_json, two);
  check_reads("[\n {\n  \"body\": \"aa\"\n },\n {\n  \"body\": \"bb\"\n }\n]\n",
              {.fields = {"body"}}, two);
  check_reads("{\n  \"text\": \"aa\"\n}\n{\n  \"text\": \"bb\"\n}\n", as_json, two);
  check_reads(R"({"text":"aa"}{"text":"bb"})", as_json, two);
  check_reads(R"([{"text":"aa","x":"]\"}"}][{"text":"bb"}])", as_json, two);
  const InputOptions page{.fields = {"data[].text"}};
  check_reads(R"({"data":[{"text":"aa"},{"text":"bb"}]})", page, two);
  check_reads("{\"data\":[\n{\"text\":\"aa\"},\n{\"text\":\"bb\"}\n],\"x\":[\"}\"]}", page, two);
  check_reads("[]", as_json, {});
}

TEST_CASE("JSON fields are paths") {
  check_reads("{\"kind\":\"identity\"}\n{\"commit\":{\"record\":{\"text\":\"aa\"}}}\n",
              {.fields = {"commit.record.text"}}, {"1=(blank)", "2=aa"}, "1 record has no text");
  check_reads(R"({"a.b":{"c":"x"},"t\u0065xt":"y"})", {.fields = {"a.b.c", "text"}}, {"1=x\ny"});
  check_reads(R"({"u":"k","a":[{"n":1,"t":["x","y"]},{"n":2.50,"t":["z"]}]})",
              {.fields = {"a[].t[]"}, .id = "a[].n", .group_by = "u"},
              {"1=x|field=k", "1=y|field=k", "2.50=z|field=k"});
  check_reads("{\"n\":1}\n{\"Body\":\"b\",\"msg\":\"m\"}\n{\"text\":\"t\",\"MSG\":\"n\"}\n",
              as_json, {"1=(blank)", "2=m", "3=n"}, "1 record has no text");
}

TEST_CASE("JSON values are read as written") {
  for (const std::string number :
       {"9007199254740993", "18446744073709551615", "-0", "1.50", "1E400",
        "123456789012345678901234567890", "NaN", "-Infinity", "true"}) {
    check_reads(fmt::format(R"({{"id":{0},"text":{0}}})", number),
                {.format = Format::json, .id = "id"}, {fmt::format("{0}={0}", number)});
  }
  check_reads("{\"text\":\"aa\"}\n{\"text\":null}\n\n{\"text\":[\"b\",\"c\"]}\n", as_json,
              {"1=aa", "2=(blank)", "3=b\nc"}, "1 record has no text");
  check_reads(R"({"text":"hi \ud83cx\udf89\ud83c\udf89"})", as_json, {"1=hi  x 🎉"});
  check_reads("{\"MESSAGE\":[111,107,7]}\n{\"MESSAGE\":\"up\"}\n", as_json, {"1=ok\a", "2=up"});
  check_reads(R"({"text":[97,255]})", as_json, {"1=a "}, "input:1: invalid UTF-8");
  check_reads("{\"text\":\"\xff\"}", as_json, {"1= "}, "input:1: invalid UTF-8");
}

TEST_CASE("a broken line of JSON costs one record") {
  const Strings expected{"1=aa", "2=(blank)", "3=cc"};
  for (const std::string broken :
       {R"({"text":"b","x":{"y":1})", R"({"text":"b)", "oops", "7", R"({"text":"b"}{"text":"b)",
        R"({"text":01})", R"({1.5:"b"})", R"({"text":{"a":1}})"}) {
    const std::string input = "{\"text\":\"aa\"}\n" + broken + "\n{\"text\":\"cc\"}\n";
    check_reads(input, as_json, expected, "input:2:");
    check_fails(input, {.format = Format::json, .strict = true}, "input:2:");
  }
  for (const std::string first : {R"({"text":"a)", R"({"text":"a",)", R"(xt":"a"})"}) {
    check_reads(first + "\n{\"text\":\"b\"}\n", as_json, {"1=(blank)", "2=b"}, "input:1:");
  }
}

TEST_CASE("a line may hold several records, and filler between them") {
  using namespace std::string_literals;
  for (const std::string& line :
       {R"({"text":"b"}{"text":"c"})"s, R"({"text":"b","n":NaN}, {"text":"c"},)"s,
        "\0\0{\"text\":\"b\"}\n\0\n\x1e{\"text\":\"c\"}\0"s}) {
    check_reads("{\"text\":\"a\"}\n" + line + "\n", as_json, {"1=a", "2=b", "3=c"});
  }
  check_reads("\0\0\0\0{\"text\":\"a\"}\n"s, as_json, {"1=a"});
}

TEST_CASE("a text may come in styled parts") {
  check_reads(R"({"text":["at no",{"type":"bold","text":"on"},"!"]})", as_json, {"1=at noon!"});
  check_reads(
      R"({"content":[{"type":"text","text":"a"},{"type":"image"},{"type":"text","text":"b"}]})",
      as_json, {"1=a\nb"});
  check_reads(R"({"data":[{"text":"a"}]})", {.fields = {"data"}}, {"1=(blank)"}, "data[].KEY");
}

TEST_CASE("a field is never both missing and found") {
  check_reads("{\"text\":{\"a\":1}}\n{\"text\":\"b\"}\n", as_json, {"1=(blank)", "2=b"},
              "input:1:");
  check_fails(R"({"message":{"a":"b"}})", as_json, "\"message\" never holds text");
  check_fails(R"({"body":"a"})", as_tweets, "any of full_text, text (found: body)");
  check_fails("{\"id\":1,\"text\":\"a\"}\n{\"limit\":1}\n",
              {.format = Format::twitter, .id = "limit"}, "(found: id, text)");
}

TEST_CASE("one of several text fields is enough") {
  check_reads(R"({"msg":"a"})", {.fields = {"msg", "error"}}, {"1=a"}, "no field named \"error\"");
  check_fails(R"({"n":"a"})", {.fields = {"msg", "error"}}, "no field named \"msg\"");
}

TEST_CASE("an outer field belongs to the elements of its own record") {
  check_reads(R"({"id":1.50,"d":[{"t":"a"},{"t":"b"}]}
{"d":[{"t":"c"}]}
{"id":["x","y\ud800"],"d":[{"t":"d"},{"t":"e"}]})",
              {.fields = {"d[].t"}, .id = "id"}, {"1.50=a", "1.50=b", "3=c", "x\ny =d", "x\ny =e"});
}

TEST_CASE("other faults in JSON are failures") {
  check_fails("[{\"text\":\"a\"}\n{\"text\":\"b\"}]", as_json, "input:2: broken JSON: a comma");
  check_fails("[{\"text\":\"a\"},\n{\"text\":}]", as_json, "input:2: broken JSON");
  check_fails("[{\"text\":\"a\"},\n{\"text\":\n\"b", as_json, "input:2: broken JSON: the value");
  check_fails("[{\"text\":\"a\"}", as_json, "the input ends before");
  check_fails("{\"a\":" + std::string(5000, '[') + std::string(5000, ']') + "}", as_json, "1024");
  check_fails(R"({"id":1,"user":{"name":"n"},"text":"aa"})", {.fields = {"txt"}},
              "no field named \"txt\" (found: id, user, text, user.name)");
  check_fails(R"({"text":"aa"})", {.format = Format::json, .group_by = "u"}, "with --group-by");
  check_fails("// export\n[\n{\n\"text\":\"a\"\n}\n]\n", as_json, "before its first bracket");
  std::string dense = R"({"text":"a","n":[0)";
  while (dense.size() < 1'000'000) dense += ",0";
  check_fails(dense + "]}", as_json, "values, the most that the memory budget allows");
}

TEST_CASE("an array streams through a small limit") {
  std::string list = R"({"id":1,"text":"a"})";
  for (int count = 1; count < 1000; ++count) list += R"(,{"id":1,"text":"a"})";
  const ReadLimits small{64, 128};
  CHECK(read_bytes("[" + list + "]", as_json, small).documents.size() == 1000);
  CHECK(read_bytes("{\"statuses\":[" + list + "]}", as_tweets, small).documents.size() == 1000);
  CHECK(read_bytes("{\"d\":[" + list + "]}", {.fields = {"d[].text"}}, small).documents.size() ==
        1000);
}

TEST_CASE("tweets give their whole text") {
  check_reads(R"({"id_str":"5","text":"blue mou…","extended_tweet":{"full_text":"blue mountain"}}
{"delete":{"status":{"id_str":"4"}}})",
              as_tweets, {"5=blue mountain"});
  check_reads(R"({"data":[{"id":"1","text":"one…","note_tweet":{"text":"one two"}},)"
              R"({"id":"2","text":"three"}],"meta":{}})",
              as_tweets, {"1=one two", "2=three"});
  check_reads(R"(window.YTD.tweets.part0 = [
 { "tweet" : { "id_str" : "9", "full_text" : "hi #there" } }
];)",
              as_tweets, {"9=hi #there"});
  check_fails(R"({"body":"a"})", as_tweets, "no record is a tweet");
}

TEST_CASE("tweets may be called posts") {
  const std::string page =
      R"({"data":[{"id":"1","text":"one…","note_post":{"text":"one two"}},)"
      R"({"id":"2","text":"RT","referenced_posts":[{"type":"retweeted","id":"9"}]}],)"
      R"("includes":{"posts":[{"id":"9","text":"original"}]}})";
  check_reads(page, as_tweets, {"1=one two", "2=original"});
  check_reads(page, {.format = Format::twitter, .skip_retweets = true}, {"1=one two"});
}

TEST_CASE("the API's escapes are undone once, in the text of tweets only") {
  const std::string tweet = R"({"id":1,"text":"&lt;b&gt; &amp;lt; R&D &","url":"?a&amp;b",)"
                            R"("quoted_status":{"full_text":"Q&amp;A"}})";
  const std::string document = "1=<b> &lt; R&D &";
  check_reads(tweet, as_tweets, {document});
  check_reads(tweet, {.format = Format::twitter, .strip_html = true}, {document});
  check_reads(tweet, {.format = Format::twitter, .group_by = "url"},
              {document + "|field=?a&amp;b"});
  check_reads(tweet, {.format = Format::twitter, .fields = {"quoted_status.full_text"}}, {"1=Q&A"});
  check_reads(tweet, {.format = Format::json}, {"1=&lt;b&gt; &amp;lt; R&D &"});
}

TEST_CASE("tweets are read as archives and scrapers name their parts") {
  check_reads(R"(window.YTD.note_tweet.part0 = [{"noteTweet":{"noteTweetId":"8",
"createdAt":"then","core":{"text":"long"}}}])",
              {.format = Format::twitter, .group_by = "created_at"}, {"8=long|field=then"});
  check_reads("{\"id\":5,\"rawContent\":\"a\"}\n{\"limit\":{}}\n",
              {.format = Format::twitter, .fields = {"rawContent"}}, {"5=a"});
}

TEST_CASE("the author of a tweet is among the users of its page") {
  check_reads(
      R"({"data":[{"id":"1","text":"a","author_id":"8"},{"id":"2","text":"b","author_id":"9"}],)"
      R"("includes":{"users":[{"id":"7","username":"x"},{"id":"8","username":"y"}]}}
{"id":"3","text":"c","author":{"username":"z"}})",
      {.format = Format::twitter, .group_by = "author.username"},
      {"1=a|field=y", "2=b", "3=c|field=z"});
}

TEST_CASE("retweets are read from their originals, or skipped") {
  const std::string retweets =
      R"({"id_str":"6","text":"RT @a: long ri…","retweeted_status":{"full_text":"long river"}}
{"data":{"id":"7","text":"RT","referenced_tweets":[{"type":"retweeted","id":"2"}]},)"
      R"("includes":{"tweets":[{"id":"2","text":"page"}]}}
{"id":"8","text":"RT","referenced_tweets":[{"type":"retweeted","id":"3","text":"flat"}]}
{"tweet":{"id":"9","full_text":"RT @a: b"}}
{"id":10,"text":"own","referenced_tweets":[{"type":"quoted","id":"3","text":"other"}]})";
  check_reads(retweets, as_tweets, {"6=long river", "7=page", "8=flat", "9=RT @a: b", "10=own"});
  check_reads(retweets, {.format = Format::twitter, .skip_retweets = true}, {"10=own"});
}

TEST_CASE("the time of a tweet is ISO 8601 in the zone of $TZ") {
  const std::string tweets = R"({"id":1,"text":"a","created_at":"Sun Aug 31 20:29:15 +0000 2014"}
{"id":2,"text":"b","created_at":"2021-04-01T15:52:31.000Z"})";
  const InputOptions by_time{.format = Format::twitter, .group_by = "created_at"};
  setenv("TZ", "JST-9", 1);
  check_reads(tweets, by_time,
              {"1=a|field=2014-09-01T05:29:15+09:00", "2=b|field=2021-04-02T00:52:31+09:00"});
  unsetenv("TZ");
  check_reads(tweets, by_time,
              {"1=a|field=2014-08-31T20:29:15Z", "2=b|field=2021-04-01T15:52:31Z"});
}

}  // namespace tfidf::testing
