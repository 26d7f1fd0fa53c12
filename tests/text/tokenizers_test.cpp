#include <fmt/format.h>

#include "helpers/catch.hpp"
#include "text/terms_of.hpp"

namespace tfidf::testing {
namespace {

std::string words(std::string_view text) {
  return shown({}, text);
}
std::string sklearn(std::string_view text) {
  return shown({Tokenizer::sklearn}, text);
}
std::string tweets(std::string_view text) {
  return shown({Tokenizer::tweets}, text);
}
std::string logs(std::string_view text) {
  return shown({Tokenizer::logs}, text);
}

}  // namespace

TEST_CASE("words are runs of letters, marks, numbers and underscores") {
  CHECK(words("").empty());
  CHECK(words(" ,. ").empty());
  CHECK(words("plan B in C, x_1 3.14") == "plan|b|in|c|x_1|3|14");
  CHECK(words(std::string_view("one\0two", 7)) == "one|two");
  CHECK(words("किताब पानी வணக்கம்") == "किताब|पानी|வணக்கம்");
  CHECK(words("don't don’t 'quoted' l'été 90's a''b") == "don't|don't|quoted|l'été|90|s|a|b");
}

TEST_CASE("words can drop the links that have a scheme or www") {
  const auto without_links = [](std::string_view text) {
    return shown({.drop_links = true}, text);
  };
  CHECK(without_links("a HTTPS://t.co/x'y?z=1 b:http://c WWW.d.org:80/e it's") == "a|b|it's");
  CHECK(without_links("見てhttp://a.jp/b猫 <https://a.org|label>") == "見|て|猫|label");
  CHECK(without_links("ASP.NET/Core awww.so.cute www.lol ftp://x w/o") ==
        "asp|net|core|awww|so|cute|www|lol|ftp|x|w|o");
  for (std::size_t spaces = 50; spaces < 70; ++spaces) {
    CHECK(without_links(std::string(spaces, ' ') + "http://a www.b.c d") == "d");
  }
}

TEST_CASE("tweets drop short links, and the numbers of Discord's emoji") {
  CHECK(tweets("a exmp.ms/4fY exmp.rs/abc exmp.link/x1y b") == "a|b");
  CHECK(tweets("node.js/react 5.5km/h yes.and/or") == "node|js|react|5|5km|h|yes|and|or");
  CHECK(tweets("a<:Party_Cat:2161>b <a:wave:39> <:no:id>") == "a|party_cat|b|wave|no|id");
}

TEST_CASE("words are folded") {
  CHECK(words("cafés CAFE\u0301S") == "cafés|cafés");
  CHECK(words("ｶﾒﾗ カメラ ＡＰＩ api ｶﾞｽ") == "カメラ|カメラ|api|api|ガス");
  CHECK(words("バス パス ハス") == "バス|パス|ハス");
  CHECK(words("İZMİR izmir I\u0307zmir") == "izmir|izmir|izmir");
  CHECK(words("Straße soft\u00ADware a…b ½") == "strasse|software|a|b|1|2");
  CHECK(shown({.keep_case = true}, "ＡＰＩ Cafe\u0301 İz ❤️") == "API|Café|İz");
}

TEST_CASE("scripts without spaces are cut into words") {
  CHECK(words("リンゴ、リンゴとゴリラ") == "リンゴ|リンゴ|と|ゴリラ");
  CHECK(words("猫 と 犬") == "猫|と|犬");
  CHECK(words("iPhoneと東京2020") == "iphone|と|東京|2020");
  CHECK(words("北京下雨") == "北京|下雨");
  CHECK(words("กินน้ำ") == "กิน|น้ำ");
  CHECK(terms_of({}, repeated("図書館", 20'000)) == Terms(20'000, "図書館"));
}

TEST_CASE("a term can have any length") {
  CHECK(terms_of({}, repeated("Aé", 500'000) + " b") == Terms{repeated("aé", 500'000), "b"});
  CHECK(terms_of({}, "a" + repeated("\u0301\u0323", 100'000)).size() == 1);
}

TEST_CASE("sklearn keeps its own rules") {
  CHECK(sklearn("İstanbul a don't ΟΔΟΣ x_1") == "stanbul|don|οδος|x_1");
  CHECK(sklearn("é éé 猫 東京 ＡＢ ΑΣ.Α ΣΑ") == "éé|東京|ａｂ|ασ|σα");
  CHECK(shown({.tokenizer = Tokenizer::sklearn, .keep_case = true}, "Up Été") == "Up|Été");
}

TEST_CASE("whitespace folds nothing") {
  CHECK(shown({Tokenizer::whitespace}, "A.b  c\u3000Ｄ\u00A0=1+1\n") == "A.b|c|Ｄ|=1+1");
}

TEST_CASE("tweets lose links and entities") {
  CHECK(tweets("tea &amp; cake https://t.co/Ab3xYz") == "tea|cake");
  CHECK(tweets("seeHTTP://a.b/c?d=1&amp;e雨 http://t.co/x…y http:z") == "see|雨|y|http|z");
  CHECK(tweets("it&#39;s caf&Eacute; &#x1F35C; R&D; &#0;x &") == "it's|café|🍜|r|d|x");
  CHECK(tweets("ko&#154;ice it&#146;s &Zcaron;ena &fjlig;ord") == "košice|it's|žena|fjord");
  CHECK(tweets("cut&copy a&notes; b&#99") == "cut|copy|a|notes|b|#99");
}

TEST_CASE("tweets keep tags and mentions whole") {
  CHECK(tweets("#Expo2031 @Some_One ＃朝ごはん #朝ごはん") ==
        "#expo2031|@some_one|#朝ごはん|#朝ごはん");
  CHECK(tweets("mail a@example.org é#b 1#c # @") == "mail|a|example|org|é|b|1|c");
  CHECK(tweets("雨#梅雨2031です#晴れ @kenさん @ann's") ==
        "雨|#梅雨2031です|#晴れ|@ken|さん|@ann|s");
}

TEST_CASE("tweets keep each emoji whole") {
  CHECK(tweets("ok👍🏽 🇯🇵🇧🇷 👩‍🚀 ❤️❤") ==
        "ok|👍🏽|🇯🇵|🇧🇷|👩‍🚀|❤|❤");
  CHECK(tweets("🍜🍜#lunch🍜") == "🍜|🍜|#lunch|🍜");
  CHECK(tweets("a1️⃣b #️⃣ ㊗️x™") == "a|1⃣|b|#⃣|㊗|x|™");
  const std::string wales = "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F";
  CHECK(tweets(wales + "🏳️\u200D🌈\u200Da") == wales + "|🏳\u200D🌈|a");
}

TEST_CASE("logs mask times") {
  for (const std::string time :
       {"2026-01-02T03:04:05.123Z", "2026-11-12 13:14:15,999", "2026-01-02T03:04:05+09:00",
        "Jan  2 03:04:05", "Feb 12 23:14:55", "10/Oct/2025:13:55:36 -0700", "2026/1/2", "9:05 PM",
        "Mon Dec 05 16:36:06 2025", "Wed Sep  3 01:02:03 UTC 2025", "Tue, 15 Nov 2022 08:12:31 GMT",
        "Wednesday, September 3rd, 2025", "2025-06-03-16.56.55.309974", "25/06/09 20:10:58",
        "31.12.2025", "23:59:59.5"}) {
    CAPTURE(time);
    CHECK(logs("at [" + time + "] up") == "at|<time>|up");
    CHECK(logs(time) == "<time>");
  }
  CHECK(logs("the sun may set") == "the|sun|may|set");
}

TEST_CASE("logs mask addresses and ids") {
  for (const std::string address :
       {"192.0.2.1", "198.51.100.27:80", "2001:db8::1", "::1", "[2001:db8::ff]:443", "fe80::a%eth0",
        "2001:db8:0:0:0:0:0:1", "::ffff:192.0.2.1", "00:00:5e:00:53:01", "AA-BB-CC-DD-EE-FF"}) {
    CAPTURE(address);
    CHECK(logs("from " + address + " port") == "from|<ip>|port");
  }
  CHECK(logs("id=123e4567-e89b-12d3-a456-426614174000") == "id|<uuid>");
  CHECK(logs("req-abcdefab-aaaa-4bbb-8ccc-dddddddddddd") == "req|<uuid>");
  CHECK(logs("0x1F 0x0 " + repeated("3fa9", 8) + " " + repeated("1", 32)) ==
        "<hex>|<hex>|<hex>|<hex>");
}

TEST_CASE("logs mask numbers, and short hex ids alike") {
  for (const std::string number :
       {"7", "-102", "3.14", "1,234,567", "1.5e-07", "12ms", "9 ms", "4µs", "1h2m3.5s", "2.5 GiB",
        "7f3a9c21", "be41d77", "12345678", "1234e567", "deadbeef", "k8xq2zpa"}) {
    CAPTURE(number);
    CHECK(logs("took " + number + " here") == "took|<num>|here");
  }
  CHECK(logs("blk_-123 blk_45") == "blk|<num>|blk|<num>");
  CHECK(logs("attempt_1445_0020_m_3 node17 sshd[7]") ==
        "attempt|<num>|<num>|m|<num>|node|<num>|sshd|<num>");
}

TEST_CASE("logs keep their words") {
  CHECK(logs("\x1b[31mfailed\x1b[0m decade added") == "failed|decade|added");
  CHECK(logs("\x1b]0;title\aE\x1b[1;4mRR\x1b(B \x1b[") == "err");
  CHECK(logs("can't Face::add no_space 東京3件") == "can't|face|add|no_space|東京|<num>|件");
  CHECK(shown({.tokenizer = Tokenizer::logs, .keep_case = true}, "JAN 2 03:04 Up 0XFF") ==
        "<time>|Up|<hex>");
}

TEST_CASE("terminal escapes neither stick to a word nor swallow one") {
  for (const auto tokenize : {words, tweets, logs}) {
    for (const std::string escape : {"\x1b", "\\x1b", "\\033", "\\u001b", "\\e", "#033", "^["}) {
      CAPTURE(escape);
      CHECK(tokenize(fmt::format("{0}[1;31mERROR{0}[0m backup", escape)) == "error|backup");
    }
    CHECK(tokenize("up\x1b[2Cdown \x1bhello \x1b[ failed \x1b Main") ==
          "up|down|hello|failed|main");
  }
  CHECK(tweets("\x1b[4mhttp://a.b/c\x1b[0m done") == "done");
  CHECK(logs("[31mERROR[0m [1;33mslow[0m [31ms] [30m] [10min]") == "error|slow|<num>|<num>|<num>");
}

TEST_CASE("an escape of rsyslog is found at any place in a block") {
  for (std::size_t spaces = 0; spaces < 140; ++spaces) {
    CAPTURE(spaces);
    CHECK(logs(std::string(spaces, ' ') + "failed#012retry #tag #") == "failed|retry|tag");
  }
}

TEST_CASE("logs undo the escapes of C and rsyslog, but not Windows paths") {
  CHECK(logs("failed#012Traceback#011timeout #024") == "failed|traceback|timeout|<num>");
  CHECK(logs(R"(error:\nretry\r\n\ttimeout \x22caf\u00e9\x22 ERROR\nnext a\\nb)") ==
        "error|retry|timeout|café|error|next|a|b");
  CHECK(logs(R"(C:\temp\new\report.txt)") == "c|temp|new|report|txt");
  CHECK(logs(R"(D:\\Program Files\\nodejs\\npm)") == "d|program|files|nodejs|npm");
  CHECK(logs(R"(\\nas\temp .\test %APPDATA%\npm src\main\res CORP\tom)") ==
        "nas|temp|test|appdata|npm|src|main|res|corp|tom");
}

TEST_CASE("logs mask random ids, and keep names and severities") {
  CHECK(logs("E0305 21:01:00.123456 1 lost") == "e|<time>|<num>|lost");
  CHECK(logs("web-7d9f8b6c5-xkqzp web-57d9f8b6c5-9tl4v job-28471230-b2wnm") ==
        "web|<num>|web|<num>|job|<num>");
  CHECK(logs("req=aZk3QpLmXwRt req=aZkPQpLmXwRt Qm9xTbW2hKzP") == "req|<num>|req|<num>|<num>");
  CHECK(logs("e=NullPointerException Log4jHandler Base64Encoder") ==
        "e|nullpointerexception|log|<num>|jhandler|base|<num>|encoder");
}

TEST_CASE("spacing accents and invisible spaces make no terms") {
  CHECK(words("it´s wow ˚˚ ¨ ˇ ¯\\_ (ﾟДﾟ) a\u200Bb") == "it's|wow|_|д|a|b");
  CHECK(words("ハ゜ン か゛ あ゛") == "パン|が|あ");
  CHECK(tweets("🍜\u0301 #\u0301") == "🍜");
}

TEST_CASE("Hebrew abbreviations and hashtags stay whole") {
  CHECK(words("צה״ל צה\"ל ב\"הארץ\" תל־אביב") == "צה״ל|צה״ל|ב|הארץ|תל|אביב");
  CHECK(tweets("#תל־אביב") == "#תל־אביב");
}

TEST_CASE("tweets know cashtags, and the handles and links of other networks") {
  CHECK(tweets("$CAT $BRK.B. $5 US$x $toolongname $A1") == "$cat|$brk.b|5|us|x|toolongname|a1");
  CHECK(tweets("@ann-b.bsky.social.Hi @bo@example.town. @cy.See") ==
        "@ann-b.bsky.social|hi|@bo@example.town|@cy|see");
  CHECK(tweets("a example.org/2024/pa… b youtu.be/x www.a-b.example, and/or node.js/go") ==
        "a|b|and|or|node|js|go");
  CHECK(
      tweets("<https://a.org/x|road map> <http://a.b>up <@U12|ann> <#C34|dev> <mailto:a@b.c|Al>") ==
      "road|map|up|@ann|#dev|al");
}

}  // namespace tfidf::testing
