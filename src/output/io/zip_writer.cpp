#include "output/io/zip_writer.hpp"

#include "output/io/channel.hpp"
#include "output/io/output_file.hpp"

namespace tfidf {
namespace {

/// Little-endian fields, one after another.
class ZipRecord {
 public:
  ZipRecord& u16(std::uint64_t value) { return field(value, 2); }
  ZipRecord& u32(std::uint64_t value) { return field(value, 4); }
  ZipRecord& u64(std::uint64_t value) { return field(value, 8); }
  ZipRecord& text(std::string_view value) {
    bytes_ += value;
    return *this;
  }

  /// The fields that a member's two headers share, from the version to the length of the name.
  ZipRecord& member(std::uint32_t crc, std::string_view name) {
    constexpr unsigned sizes_follow_data = 8;
    constexpr unsigned stored = 0;
    constexpr unsigned first_day_of_1980 = 0x21;  // a fixed time, for the same bytes in every run
    u16(zip64_version).u16(sizes_follow_data).u16(stored).u16(0).u16(first_day_of_1980);
    return u32(crc).u32(see_zip64).u32(see_zip64).u16(name.size());
  }

  const std::string& bytes() const { return bytes_; }

  static constexpr unsigned zip64_version = 45;
  static constexpr unsigned zip64_tag = 1;
  static constexpr std::uint32_t see_zip64 = 0xffffffff;

 private:
  ZipRecord& field(std::uint64_t value, std::size_t size) {
    return text({reinterpret_cast<const char*>(&value), size});
  }

  std::string bytes_;
};

}  // namespace

void ZipWriter::open_member(std::string_view name) {
  name_ = name;
  start_ = offset_;
  size_ = 0;
  crc_ = 0;
  ZipRecord header;
  header.text("PK\3\4").member(0, name).u16(20).text(name);
  header.u16(ZipRecord::zip64_tag).u16(16).u64(0).u64(0);
  write_framing(header.bytes());
}

void ZipWriter::write(std::string_view bytes) {
  file_.write(bytes);
  account_for(bytes.size(), crc_of(bytes));
}

void ZipWriter::account_for(std::uint64_t size, std::uint32_t crc) {
  crc_ = join_crcs(crc_, crc, size);
  size_ += size;
  offset_ += size;
}

void ZipWriter::close_member() {
  write_framing(ZipRecord().text("PK\7\10").u32(crc_).u64(size_).u64(size_).bytes());

  constexpr unsigned made_on_unix = 3 << 8;
  constexpr std::uint32_t readable_file = 0100644U << 16;
  ZipRecord entry;
  entry.text("PK\1\2").u16(made_on_unix | ZipRecord::zip64_version).member(crc_, name_).u16(28);
  entry.u16(0).u16(0).u16(0);  // comment, disk, internal attributes
  entry.u32(readable_file).u32(ZipRecord::see_zip64).text(name_);
  entry.u16(ZipRecord::zip64_tag).u16(24).u64(size_).u64(size_).u64(start_);
  directory_ += entry.bytes();
  ++members_;
}

void ZipWriter::finish() {
  ZipRecord end;
  end.text(directory_);
  // The end record of ZIP64, its locator, and the classic end record. Every disk number is 0.
  end.text("PK\6\6").u64(44).u16(ZipRecord::zip64_version).u16(ZipRecord::zip64_version);
  end.u32(0).u32(0).u64(members_).u64(members_).u64(directory_.size()).u64(offset_);
  end.text("PK\6\7").u32(0).u64(offset_ + directory_.size()).u32(1);
  end.text("PK\5\6").u16(0).u16(0).u16(members_).u16(members_).u32(directory_.size());
  end.u32(ZipRecord::see_zip64).u16(0);
  write_framing(end.bytes());
}

void ZipWriter::write_framing(std::string_view bytes) {
  file_.write(bytes);
  offset_ += bytes.size();
}

}  // namespace tfidf
