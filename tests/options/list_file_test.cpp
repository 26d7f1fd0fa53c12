#include "options/list_file.hpp"

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

using Words = std::vector<std::string>;

Words words_in(std::string_view bytes, ListKind kind = ListKind::terms) {
  const testing::TempDir dir;
  WordList list;
  read_list(dir.write("list", bytes), kind, mebibyte, list);
  Words words;
  for (std::size_t position = 0; position < list.size(); ++position) {
    words.emplace_back(list[position]);
  }
  return words;
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

void check_list_is_refused(const std::string& bytes, const std::string& part) {
  CHECK_THAT(testing::message_of([&] { words_in(bytes); }), testing::contains(part));
}

TEST_CASE("lists are read as editors save them") {
  CHECK(words_in("\xef\xbb\xbfoak\r\n\r\n \n elm \roak\nyew") == Words{"oak", " elm ", "yew"});
  CHECK(words_in("x") == Words{"x"});
  CHECK(words_in("").empty());
  CHECK(words_in(" elm\t\n", ListKind::stop_words) == Words{"elm"});
  CHECK(words_in("a\\tb\t3\t4\n \t1\n\\\\n\\q\\\n", ListKind::vocabulary) ==
        Words{"a\tb", " ", "\\n\\q\\"});
}

TEST_CASE("UTF-16 lists are read in either byte order, wherever a block ends") {
  std::u16string text = u"\ufeff";
  for (int line = 0; line < 40000; ++line) text += u"🍜\n";
  text += u"東京\r\n";
  for (const bool big_endian : {false, true}) {
    CHECK(words_in(as_utf16(text, big_endian)) == Words{"🍜", "東京"});
  }
}

TEST_CASE("a bad list is refused with its line") {
  check_list_is_refused("oak\r\n\ncaf\xe9\n", "list:3: not valid text");
  check_list_is_refused(as_utf16(u"oak\n", false), "list:1: not valid text");
  check_list_is_refused(as_utf16(u"\ufeffoak\n\xd800\n", false), "list:2: not valid text");
  check_list_is_refused(as_utf16(u"\ufeffoak\n", false) + 'e', "list:2: not valid text");
  check_list_is_refused(as_utf16(u"\ufeffoak\n\xd800", true), "list:2: not valid text");
  check_list_is_refused(std::string("\xff\xfe\0\0a\0\0\0", 8), "list:1: not valid text");
  check_list_is_refused(std::string(2 * mebibyte, 'a'), "--memory");
}

TEST_CASE("a word list keeps its order as it grows") {
  WordList list;
  CHECK_FALSE(list.find("0"));
  for (int number = 0; number < 1000; ++number) list.add(std::to_string(number));
  CHECK_FALSE(list.add("17"));
  CHECK(list.size() == 1000);
  CHECK(list.find("731") == 731U);
  CHECK(list[999] == "999");
  CHECK_FALSE(list.find("1000"));
}

}  // namespace
}  // namespace tfidf
