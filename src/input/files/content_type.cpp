#include "input/files/content_type.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "input/bytes/search.hpp"

namespace tfidf {
namespace {

using namespace std::string_view_literals;

struct MagicNumber {
  std::string_view bytes;  ///< '?' stands for any byte but a line feed
  ContentType content;
  std::string_view extension = {};  ///< required too, where the bytes alone could be text
};

constexpr ContentType refused(std::string_view name, std::string_view remedy) {
  return {.foreign = ForeignFormat{name, remedy}};
}

constexpr std::string_view arrow_remedy =
    "convert it to JSON Lines, as with pandas' to_json(orient=\"records\", lines=True)";
constexpr std::string_view unpack_remedy = "unpack it, or pack it again as tar or ZIP";
constexpr std::string_view no_text_remedy = "it holds no text to read";
constexpr ContentType lz4_data = refused("lz4 data", "pipe it in with `lz4 -dc FILE`");
constexpr ContentType lzma_data = refused("lzma data", "pipe it in with `xz -dc FILE`");
constexpr ContentType pickle = refused("a Python pickle", arrow_remedy);
constexpr ContentType packets = refused("a packet capture", "pipe it in with `tshark -r FILE`");
constexpr ContentType office_file =
    refused("a workbook or an office document",
            "save it as CSV or text, as with `soffice --convert-to csv FILE` or `txt`");

// Where the usual magic number could open a line of text, the bytes after it are required too.
constexpr auto magic_numbers = std::to_array<MagicNumber>({
    {"\x1f\x8b", {Compression::gzip}},
    {"\x28\xb5\x2f\xfd", {Compression::zstd}},
    {"?*M\x18", {Compression::zstd}},  // a skippable frame, which has sixteen magic numbers
    {"\xfd\x37zXZ", {Compression::xz}},
    {"BZh?1AY&SY", {Compression::bzip2}},
    {"BZh?\x17\x72\x45\x38\x50\x90", {Compression::bzip2}},
    {"PK\3\4", {.container = Container::zip}},
    {"PK\5\6", {.container = Container::zip}},  // with no members
    {"PAR1\x15", {.is_parquet = true}},
    {"ARROW1\0"sv, refused("an Arrow or Feather file", arrow_remedy)},
    {"ORC", refused("an ORC file", arrow_remedy), ".orc"},
    {"Obj\1", refused("an Avro file", "pipe it in with `avrocat FILE` and use --format json")},
    {"\x89HDF\r", refused("an HDF5 file", arrow_remedy)},
    {"\x80\4\x95", pickle},
    {"\x80\5\x95", pickle},
    {"SQLite format 3\0"sv,
     refused("an SQLite database", "pipe in a query with `sqlite3 -json` and use --format json")},
    {"%PDF-?.", refused("a PDF file", "pipe it in with `pdftotext FILE -`")},
    {"\xd0\xcf\x11\xe0", office_file},
    {"\x04\x22\x4d\x18", lz4_data},
    {"\x02\x21\x4c\x18", lz4_data},
    {"]\0\0??\xff\xff\xff\xff"sv, lzma_data},
    {"]\0\0"sv, lzma_data, ".lzma"},
    {"LZIP\1", refused("lzip data", "pipe it in with `lzip -dc FILE`")},
    {"\x89LZO\0"sv, refused("lzop data", "pipe it in with `lzop -dc FILE`")},
    {"\x1f\x9d", refused("the output of compress", "pipe it in with `gzip -dc FILE`")},
    {"\xff\6\0\0sNaPpY"sv, refused("Snappy data", "pipe it in with `snzip -dc FILE`")},
    {"\0"sv, refused("Hadoop's Snappy data", "pipe it in with `hadoop fs -text FILE`"), ".snappy"},
    {"7z\xbc\xaf\x27\x1c", refused("a 7z archive", unpack_remedy)},
    {"Rar!\x1a\7", refused("a RAR archive", unpack_remedy)},
    {"LPKSHHRH", refused("a systemd journal", "pipe it in with `journalctl --file FILE`")},
    {"ElfFile\0"sv, refused("a Windows event log", "save it as CSV from Event Viewer")},
    {"\xd4\xc3\xb2\xa1\2"sv, packets},
    {"\x89PNG\r", refused("a PNG image", no_text_remedy)},
    {"\xff\xd8\xff", refused("a JPEG image", no_text_remedy)},
    {"GIF8?a", refused("a GIF image", no_text_remedy), ".gif"},
    {"\0\0\0?ftyp"sv, refused("a video or an image", no_text_remedy)},
    {"\x89TFIDF\r", refused("a model", "name it with --model, in a command that takes one")},
    {"\177ELF", refused("a program", no_text_remedy)},
});

bool has_any_extension(std::string_view name, std::initializer_list<std::string_view> extensions) {
  return std::ranges::any_of(extensions, [&](auto each) { return has_extension(name, each); });
}

bool has_office_extension(std::string_view name) {
  return has_any_extension(name, {".docx", ".docm", ".xlsx", ".xlsm", ".xlsb", ".pptx", ".pptm",
                                  ".odt", ".ods", ".odp"});
}

/// Whether the name is that of a format which is never plain text. `.xls` and `.doc` are not such
/// names, because many programs give them to text.
bool promises_binary_format(std::string_view name) {
  return has_office_extension(name) ||
         has_any_extension(name, {".pdf",    ".feather", ".orc",  ".avro", ".h5",     ".hdf5",
                                  ".sqlite", ".sqlite3", ".7z",   ".rar",  ".lz4",    ".lzma",
                                  ".lzo",    ".snappy",  ".evtx", ".pcap", ".pcapng", ".png",
                                  ".jpg",    ".jpeg",    ".gif",  ".mp4"});
}

/// Tells office documents, which are ZIP archives of XML, from other ZIP archives. The file's
/// extension or the name of its first member usually shows it. `format_with_member` catches the
/// rest while the archive is read.
std::optional<ContentType> sniff_zip(std::string_view start, bool at_end, std::string_view name) {
  if (has_office_extension(name)) return office_file;
  constexpr std::size_t name_offset = 30;
  constexpr std::array first_members{
      "[Content_Types].xml"sv, "_rels/.rels"sv,      "docProps/"sv,           "xl/"sv,
      "word/document"sv,       "ppt/presentation"sv, "mimetypeapplication/"sv};
  if (start.size() < name_offset + first_members.back().size() && !at_end) return std::nullopt;
  const std::string_view member = start.substr(std::min(name_offset, start.size()));
  const bool is_office = std::ranges::any_of(
      first_members, [&](std::string_view first) { return member.starts_with(first); });
  return is_office ? office_file : ContentType{.container = Container::zip};
}

/// The oldest tar headers have no magic number, but all have the sum of their bytes.
bool has_tar_checksum(std::string_view header) {
  const std::string_view field = header.substr(148, 8);
  const std::string_view digits = trim_space(field);
  unsigned stored = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), stored, 8);
  unsigned sum = ' ' * field.size();  // the field itself counts as spaces
  for (const char byte : header) sum += static_cast<unsigned char>(byte);
  for (const char byte : field) sum -= static_cast<unsigned char>(byte);
  return sum == stored;
}

/// A tar header opens with a name that NULs pad to 100 bytes, and then a mode in octal.
std::optional<bool> sniff_tar(std::string_view start, bool at_end) {
  const std::string_view header = start.substr(0, tar_block);
  const std::size_t line_feed = header.find('\n');
  if (line_feed < 100 || line_feed < header.find('\0')) return false;
  const std::string_view mode = header.substr(std::min<std::size_t>(header.size(), 100), 8);
  if (mode.find_first_not_of("01234567 \0"sv) != not_found) return false;
  if (header.size() < tar_block && !at_end) return std::nullopt;
  if (header.find('\0') == not_found) return false;
  return (header.size() >= 262 && header.substr(257, 5) == "ustar") ||
         (header.size() == tar_block && has_tar_checksum(header));
}

bool promises_compression(std::string_view name) {
  const bool is_short_tar_name =
      container_by_name(name) == Container::tar && !has_extension(name, ".tar");
  return is_short_tar_name || without_compression_suffix(name) != name;
}

}  // namespace

std::string ForeignFormat::refusal() const {
  return fmt::format("this is {}, which tfidf does not take as input; {}", name, remedy);
}

std::optional<ContentType> sniff_file(std::string_view start, bool at_end, std::string_view name,
                                      bool is_decompressed) {
  const auto fits = [](char byte, char wanted) {
    return wanted == '?' ? byte != '\n' : byte == wanted;
  };
  for (const MagicNumber& magic : magic_numbers) {
    const std::string_view known = start.substr(0, magic.bytes.size());
    if (!std::equal(known.begin(), known.end(), magic.bytes.begin(), fits)) continue;
    if (!has_extension(name, magic.extension)) continue;
    if (known.size() == magic.bytes.size()) {
      const bool is_zip = magic.content.container == Container::zip;
      return is_zip ? sniff_zip(start, at_end, name) : magic.content;
    }
    if (!at_end) return std::nullopt;
  }
  const auto is_tar = sniff_tar(start, at_end);
  if (!is_tar) return std::nullopt;
  if (*is_tar) return ContentType{.container = Container::tar};

  constexpr ContentType misnamed{.is_misnamed = true};
  if (!is_decompressed && promises_compression(name)) return misnamed;
  if (promises_binary_format(without_compression_suffix(name))) return misnamed;
  // An archive that is empty, or damaged at its very start, can be recognised only by its name.
  const Container named = container_by_name(name);
  if (named == Container::none) return ContentType{};
  if (start.size() < tar_block && !at_end) return std::nullopt;
  const bool is_text = start.substr(0, tar_block).find('\0') == not_found;
  return is_text ? misnamed : ContentType{.container = named};
}

std::optional<ForeignFormat> format_with_member(std::string_view path) {
  constexpr std::array office_members{"word/document.xml"sv, "xl/workbook.xml"sv,
                                      "xl/workbook.bin"sv, "ppt/presentation.xml"sv,
                                      "META-INF/manifest.xml"sv};
  if (std::ranges::find(office_members, path) == office_members.end()) return std::nullopt;
  return office_file.foreign;
}

bool is_tar_header(std::string_view block) {
  return sniff_tar(block, true).value_or(false);
}

Container container_by_name(std::string_view name) {
  name = without_compression_suffix(name);
  if (has_any_extension(name, {".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst"})) {
    return Container::tar;
  }
  return has_extension(name, ".zip") ? Container::zip : Container::none;
}

bool may_have_blocks(std::string_view name) {
  return has_any_extension(name, {".xz", ".txz", ".bz2", ".bzip2", ".tbz", ".tbz2"});
}

std::string_view without_compression_suffix(std::string_view name) {
  for (const std::string_view suffix :
       {".gz", ".gzip", ".bgz", ".zst", ".zstd", ".xz", ".bz2", ".bzip2"}) {
    if (has_extension(name, suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return name;
}

bool has_extension(std::string_view name, std::string_view extension) {
  return name.size() >= extension.size() &&
         equal_ignoring_ascii_case(name.substr(name.size() - extension.size()), extension);
}

}  // namespace tfidf
