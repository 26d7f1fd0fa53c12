// A bzip2 stream is a header, blocks that do not depend on each other, and an end. Each block, and
// the end, opens with a mark of 48 bits and a checksum, at any bit position. So the data is split
// at the marks, and each block is made into a stream of its own for libbz2 to decode.
//
// A mark may also occur inside a block by chance, about once in 16 TB. The first part of that block
// then fails to decode, and is tried again together with the next part.
#include "input/bytes/bzip2_blocks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <future>
#include <system_error>
#include <utility>
#include <vector>

#include "support/error.hpp"
#include "support/storage/buffer.hpp"
#include "support/storage/codecs.hpp"

namespace tfidf {
namespace {

constexpr std::uint64_t block_mark = 0x3141'5926'5359;
constexpr std::uint64_t end_mark = 0x1772'4538'5090;
constexpr std::size_t mark_bits = 48;
constexpr std::size_t checksum_bits = 32;
constexpr std::string_view stream_header = "BZh9";  // 9 allows a block of any size

/// A block has at most 900,000 symbols of at most 20 bits.
constexpr std::size_t largest_segment = 3 * mebibyte;

/// Room for the text of a block. Only a block with long runs of one byte has more, and its
/// remaining text is decoded as the reader asks for it.
constexpr std::size_t block_text_bytes = 1536 * kibibyte;

/// The bits from one mark up to the next.
struct Segment {
  std::string bytes;
  std::size_t first_bit = 0;  ///< within the first byte
  std::size_t bits = 0;
  bool is_last = false;  ///< whether the input ends here, and not at a mark

  /// Eight bits from `at`. Those past the bytes are zeros.
  unsigned byte_at(std::size_t at) const {
    const auto stored = [&](std::size_t index) {
      return index < bytes.size() ? bytes[index] & 0xffU : 0;
    };
    const std::size_t bit = first_bit + at;
    return (stored(bit / 8) << 8 | stored(bit / 8 + 1)) >> (8 - bit % 8) & 0xff;
  }

  std::uint64_t number_at(std::size_t at, std::size_t count) const {
    std::uint64_t number = 0;
    for (std::size_t bit = at; bit < at + count; bit += 8) number = number << 8 | byte_at(bit);
    return number;
  }

  bool is_block() const { return number_at(0, mark_bits) == block_mark; }
  std::uint32_t checksum() const { return number_at(mark_bits, checksum_bits); }

  void append(const Segment& next) {
    bytes.resize((first_bit + bits) / 8);
    bytes += next.bytes;
    bits += next.bits;
    is_last = next.is_last;
  }
};

/// Wraps a block as a whole stream, whose checksum is then that of the block.
std::string as_stream(const Segment& block) {
  std::string stream(stream_header);
  stream.reserve(block.bits / 8 + 16);
  stream.resize(stream_header.size() + (block.bits + 7) / 8);
  // `c_str` ends with a NUL, so the byte after the last can be read too.
  const auto* const bytes = reinterpret_cast<const unsigned char*>(block.bytes.c_str());
  std::transform(bytes, bytes + (block.bits + 7) / 8, bytes + 1, &stream[stream_header.size()],
                 [shift = block.first_bit](unsigned char byte, unsigned char next) {
                   return static_cast<char>((byte << 8 | next) << shift >> 8);
                 });
  if (block.is_last) return stream;
  std::size_t bit = 8 * stream_header.size() + block.bits;
  stream.resize((bit + mark_bits + checksum_bits + 7) / 8);
  const auto put = [&](std::uint64_t number, std::size_t count) {
    for (; count-- > 0; ++bit) {
      const int place = 0x80 >> bit % 8;
      char& byte = stream[bit / 8];
      byte = static_cast<char>((number >> count & 1) != 0 ? byte | place : byte & ~place);
    }
  };
  put(end_mark, mark_bits);
  put(block.checksum(), checksum_bits);
  return stream;
}

/// Splits the bytes that are added to it at the marks.
class SegmentSplitter {
 public:
  void add(std::string_view bytes) { held_ += bytes; }
  std::size_t held_bytes() const { return held_.size(); }

  /// Returns nothing if it needs more bytes.
  std::optional<Segment> next() {
    while (scanned_ < held_.size()) {
      window_ = window_ << 8 | (held_[scanned_++] & 0xffU);
      for (unsigned shifts = possible_shifts[window_ >> 8 & 0xff]; shifts != 0;
           shifts &= shifts - 1) {
        const int shift = std::countr_zero(shifts);
        const std::uint64_t found = window_ >> shift & ((std::uint64_t{1} << mark_bits) - 1);
        if (found != block_mark && found != end_mark) continue;
        return take(8 * scanned_ - shift - mark_bits, false);
      }
    }
    return std::nullopt;
  }

  Segment rest() { return take(8 * held_.size(), true); }

 private:
  /// A quick test of whether a mark ends in the last byte scanned. The index is the byte before
  /// that one. Bit N of the entry is set if a mark could end N bits before the end of the last
  /// byte. Most entries are 0.
  static constexpr std::array<std::uint8_t, 256> possible_shifts = [] {
    std::array<std::uint8_t, 256> shifts{};
    for (int shift = 0; shift < 8; ++shift) {
      for (const std::uint64_t mark : {block_mark, end_mark}) {
        shifts[mark << shift >> 8 & 0xff] |= 1 << shift;
      }
    }
    return shifts;
  }();

  Segment take(std::size_t end_bit, bool is_last) {
    Segment segment{held_.substr(0, (end_bit + 7) / 8), first_bit_, end_bit - first_bit_, is_last};
    held_.erase(0, end_bit / 8);
    scanned_ -= end_bit / 8;
    first_bit_ = end_bit % 8;
    return segment;
  }

  std::string held_;
  std::size_t first_bit_ = 0;
  std::size_t scanned_ = 0;
  std::uint64_t window_ = 0;  ///< the last eight bytes scanned
};

struct BlockJob {
  Segment segment;
  std::string stream;
  std::string_view unread;  ///< of `stream`
  std::unique_ptr<Codec> codec = make_codec(Compression::bzip2);
  Codec::Status status = Codec::Status::more;
  Buffer<char> text{block_text_bytes};
  std::string_view untaken;  ///< of `text`
  std::future<void> done;    ///< last, so that its thread ends before the rest is destroyed

  void decode_first() {
    unread = stream = as_stream(segment);
    codec->start();
    decode_more();
  }

  void decode_more() {
    std::span<char> room(text.data(), text.size());
    status = codec->decode(unread, room);
    untaken = {text.data(), text.size() - room.size()};
  }
};

class Bzip2BlocksSource final : public Source {
 public:
  Bzip2BlocksSource(SourcePtr source, std::string name, std::size_t blocks)
      : source_(std::move(source)), name_(std::move(name)), most_blocks_(blocks) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    while (true) {
      start_jobs(jobs_.empty() ? deadline : std::chrono::steady_clock::now());
      if (jobs_.empty() && error_) std::rethrow_exception(error_);
      if (jobs_.empty()) return source_ ? std::nullopt : std::optional<std::size_t>(0);
      BlockJob& job = *jobs_.front();
      if (!job.segment.is_block()) {
        check_between_streams(job.segment);
        finish_job();
        continue;
      }
      if (job.done.valid()) {
        if (job.done.wait_until(deadline) == std::future_status::timeout) return std::nullopt;
        job.done.get();
      }
      if (!job.untaken.empty()) {
        const std::size_t count = job.untaken.copy(into.data(), into.size());
        job.untaken.remove_prefix(count);
        gave_text_ = true;
        if (job.untaken.empty() && job.status == Codec::Status::more) job.decode_more();
        return count;
      }
      if (job.status == Codec::Status::member_end && !job.segment.is_last) {
        checksum_ = std::rotl(checksum_, 1) ^ job.segment.checksum();
        finish_job();
      } else if (!retry_with_next(job, deadline)) {
        return std::nullopt;
      }
    }
  }

 private:
  void start_jobs(Deadline deadline) {
    // The end of a stream needs no decoding, so only blocks count against `most_blocks_`. The
    // second limit bounds the queue for a file of many empty streams.
    while (blocks_ < most_blocks_ && jobs_.size() < 2 * most_blocks_) {
      std::optional<Segment> segment = next_segment(deadline);
      if (!segment) return;
      const bool is_block = segment->is_block();
      std::unique_ptr<BlockJob> job;
      if (is_block && !spare_.empty()) {
        job = std::move(spare_.back());
        spare_.pop_back();
      } else {
        job = std::make_unique<BlockJob>();
      }
      job->segment = std::move(*segment);
      if (is_block) {
        ++blocks_;
        const auto decode = [block = job.get()] { block->decode_first(); };
        try {
          job->done = std::async(std::launch::async, decode);
        } catch (const std::system_error&) {
          job->done = std::async(std::launch::deferred, decode);  // no thread could be made
        }
      }
      jobs_.push_back(std::move(job));
    }
  }

  std::optional<Segment> next_segment(Deadline deadline) {
    // An error waits until the blocks before it have been handed on.
    try {
      while (source_) {
        if (auto segment = splitter_.next()) {
          if (std::exchange(past_first_header_, true)) return segment;
          continue;
        }
        if (splitter_.held_bytes() > largest_segment) fail_as_corrupt(name_, "bzip2");
        std::array<char, 32 * kibibyte> bytes;
        const auto count = source_->read(bytes, deadline);
        if (!count) break;
        splitter_.add({bytes.data(), *count});
        if (*count > 0) continue;
        source_.reset();
        return splitter_.rest();
      }
    } catch (const Error&) {
      error_ = std::current_exception();
      source_.reset();
    }
    return std::nullopt;
  }

  std::unique_ptr<BlockJob> remove_job(std::size_t index) {
    std::unique_ptr<BlockJob> job = std::move(jobs_[index]);
    jobs_.erase(jobs_.begin() + static_cast<std::ptrdiff_t>(index));
    if (job->segment.is_block()) --blocks_;
    return job;
  }

  void finish_job() {
    std::unique_ptr<BlockJob> job = remove_job(0);
    if (job->segment.is_block()) spare_.push_back(std::move(job));
    gave_text_ = false;
    retries_ = 0;
  }

  /// Joins a block that failed to decode with the next segment, in case the mark between them was a
  /// false one, and decodes it again. Returns false if that segment has not arrived by the
  /// deadline.
  bool retry_with_next(BlockJob& job, Deadline deadline) {
    if (job.segment.is_last && job.status != Codec::Status::damaged) {
      fail_as_truncated(name_, "bzip2");
    }
    if (job.segment.is_last || gave_text_ || retries_ == 3) fail_as_corrupt(name_, "bzip2");
    if (jobs_.size() == 1) start_jobs(deadline);
    if (jobs_.size() == 1 && error_) std::rethrow_exception(error_);
    if (jobs_.size() == 1) return false;
    job.segment.append(remove_job(1)->segment);
    ++retries_;
    job.decode_first();
    return true;
  }

  /// Checks the end of a stream, and the header of the next one if there is one.
  void check_between_streams(const Segment& end) {
    constexpr std::size_t end_bits = mark_bits + checksum_bits;
    if (end.bits < end_bits && end.is_last) fail_as_truncated(name_, "bzip2");
    if (end.bits < end_bits || end.checksum() != std::exchange(checksum_, 0)) {
      fail_as_corrupt(name_, "bzip2");
    }
    std::string_view rest = std::string_view(end.bytes).substr((end.first_bit + end_bits + 7) / 8);
    rest.remove_prefix(std::min(rest.find_first_not_of('\0'), rest.size()));
    if (end.is_last && rest.empty()) return;
    if (end.is_last && rest.size() < 10 && stream_header.starts_with(rest.substr(0, 3))) {
      fail_as_truncated(name_, "bzip2");
    }
    if (rest.size() != 4 || !rest.starts_with("BZh") || rest[3] < '1' || rest[3] > '9') {
      fail_as_corrupt(name_, "bzip2");
    }
  }

  SourcePtr source_;  ///< null once it has ended or failed
  std::string name_;
  std::size_t most_blocks_;
  std::exception_ptr error_;
  SegmentSplitter splitter_;
  bool past_first_header_ = false;
  std::deque<std::unique_ptr<BlockJob>> jobs_;
  std::vector<std::unique_ptr<BlockJob>> spare_;
  std::size_t blocks_ = 0;      ///< among `jobs_`
  std::uint32_t checksum_ = 0;  ///< of the current stream so far
  bool gave_text_ = false;      ///< whether `read` has returned text of the first job
  unsigned retries_ = 0;        ///< of the first job
};

}  // namespace

SourcePtr bzip2_blocks_source(SourcePtr source, std::string name, std::size_t blocks) {
  return std::make_unique<Bzip2BlocksSource>(std::move(source), std::move(name), blocks);
}

}  // namespace tfidf
