#include "counts/runs/run.hpp"

#include <algorithm>
#include <cstring>

#include "support/error.hpp"

namespace tfidf {
namespace {

// Blocks are small because looking up a term in a model on disk reads up to a whole block.
constexpr std::size_t block_bytes = 4096;

}  // namespace

RunExtent write_run(const TermWalk& terms, FrameWriter& frames,
                    const std::function<void(std::uint64_t)>& on_block) {
  RunExtent extent;
  Buffer<char> block;
  Buffer<char> previous;
  const auto end_block = [&] {
    if (on_block) on_block(frames.offset());
    frames.add(block.view());
    extent.largest_block = std::max<std::uint64_t>(extent.largest_block, block.size());
    block.clear();
    previous.clear();
  };

  extent.begin = frames.offset();
  terms([&](const TermCount& count) {
    const std::string_view term = count.term;
    const std::size_t shared =
        std::mismatch(term.begin(), term.end(), previous.begin(), previous.end()).first -
        term.begin();
    put_varint(block, shared);
    put_string(block, term.substr(shared));
    put_varint(block, count.df);
    put_varint(block, count.total - count.df);
    ++extent.terms;
    if (block.size() >= block_bytes) return end_block();
    previous.resize(shared);
    previous.append(term.substr(shared));
  });
  if (!block.empty()) end_block();
  extent.end = frames.offset();
  return extent;
}

void fail_as_damaged(const std::string& name, std::string_view how) {
  fail("{}: damaged model: {}; copy or fit it again", name, how);
}

bool RunReader::next() {
  try {
    const bool opens_block = block_.done();
    if (opens_block) {
      if (frames_.done()) return false;
      block_ = Unpacker(frames_.next(run_.largest_block));
    }
    decode(opens_block);
    return true;
  } catch (const Malformed& damage) {
    fail_as_damaged(run_.name, damage.what());
  }
}

inline void RunReader::decode(bool opens_block) {
  to_block_end_ = block_.rest().size();
  const std::uint64_t shared = block_.varint();
  const std::string_view rest = block_.string();
  const bool ascends =
      opens_block ? shared == 0 && rest > term_.view()
                  : shared <= term_.size() && !rest.empty() &&
                        (shared == term_.size() || (rest.front() & 0xff) > (term_[shared] & 0xff));
  if (!ascends) throw Malformed("its terms are out of order");
  shared_ = shared;
  term_.resize(shared + rest.size());
  // A copy of a fixed size is inlined. It may write past the term, into the buffer's padding.
  constexpr std::size_t usual_rest = 16;
  if (rest.size() <= usual_rest && block_.rest().size() >= usual_rest) {
    std::memcpy(&term_[shared], rest.data(), usual_rest);
  } else {
    rest.copy(&term_[shared], rest.size());
  }
  current_.term = term_.view();
  current_.df = block_.varint();
  current_.total = current_.df + block_.varint();
  if (current_.df == 0 || current_.total < current_.df) throw Malformed("a count is impossible");
}

void RunReader::seek(std::uint64_t block_offset) {
  frames_.seek(block_offset);
  block_ = Unpacker();
  term_.clear();
}

void RunReader::resume(const Position& position, std::string_view start) {
  block_ = Unpacker(frames_.rest_of_frame(position.offset, position.to_block_end));
  term_.clear();
  term_.append(start.substr(0, position.shared));
}

TermWalk walk_of(const Run& run) {
  return [&run](const TermVisitor& visit) {
    for (RunReader reader(run); reader.next();) visit(reader.current());
  };
}

}  // namespace tfidf
