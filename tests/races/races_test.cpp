// Each test also checks its result, so it is of use without ThreadSanitizer too.
#include <fmt/format.h>

#include <algorithm>
#include <latch>
#include <string>
#include <thread>
#include <vector>

#include "analyses/neighbours/index/wave_index.hpp"
#include "counts/model/bloom_filter.hpp"
#include "counts/model/packed_terms.hpp"
#include "counts/table/frequencies.hpp"
#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"
#include "support/storage/spill_buffer.hpp"
#include "text/filters/stem_table.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf::testing {
namespace {

constexpr std::size_t thread_count = 4;

/// Calls `work(thread, step)` for every step on every thread, and counts the calls that return
/// false, since Catch2's assertions are not thread-safe.
template <class Work>
std::size_t failures_on_threads(std::size_t steps, Work work) {
  std::atomic<std::size_t> failures = 0;
  std::latch start(thread_count);
  std::vector<std::jthread> threads(thread_count);
  for (std::size_t thread = 0; thread < thread_count; ++thread) {
    threads[thread] = std::jthread([&, thread] {
      start.arrive_and_wait();
      for (std::size_t step = 0; step < steps; ++step) {
        if (!work(thread, step)) ++failures;
        // Otherwise one thread could finish before the next starts, where cores are few.
        if (step % (steps / 8 + 1) == 0) std::this_thread::yield();
      }
    });
  }
  threads.clear();
  return failures;
}

/// Distinct terms in byte order. Every third is too long to lie within its `Key`.
struct Vocabulary {
  explicit Vocabulary(std::size_t size) {
    for (std::size_t id = 0; id < size; ++id) {
      text += fmt::format("{:06}{:x<26}", id, "");
    }
    for (std::size_t id = 0; id < size; ++id) entries.push_back({Key::from(term(id)), 1, {2}});
  }

  /// At least 16 bytes can be read from its start.
  std::string_view term(std::size_t id) const { return {&text[id * 32], id % 3 == 0 ? 24U : 8U}; }

  std::string text;
  std::vector<Entry> entries;
};

}  // namespace

TEST_CASE("threads that add the same terms to a frequency table get the same slots") {
  constexpr std::size_t batch = 500;
  const Vocabulary words(80 * batch);
  FrequencyTable table(16 << 20);
  std::array<Buffer<std::uint32_t>, thread_count> slots;
  std::array<Buffer<std::uint64_t>, thread_count> scratch;
  std::array<std::vector<std::uint32_t>, thread_count> all_slots;
  failures_on_threads(80, [&](std::size_t thread, std::size_t step) {
    table.add(std::span(words.entries).subspan(step * batch, batch), slots[thread],
              scratch[thread]);
    all_slots[thread].insert(all_slots[thread].end(), slots[thread].begin(), slots[thread].end());
    return true;
  });

  CHECK(failures_on_threads(words.entries.size(), [&](std::size_t thread, std::size_t id) {
          const Entry& entry = table.entries()[all_slots[thread][id]];
          TermColumn found{};
          table.find({&words.entries[id], 1}, {&found, 1});
          return entry.key.view() == words.term(id) && entry.total == 2 * thread_count &&
                 found.df == thread_count;
        }) == 0);
}

TEST_CASE("threads that race for the room of a table never get more than there is") {
  const Vocabulary words(thread_count * 2000);
  const TempDir folder;
  TempSpace temp{folder.path()};
  constexpr std::size_t memory = 200'000;
  Frequencies frequencies(memory, temp, {});
  const std::size_t cost = FrequencyTable::cost(1, 64);
  std::array<Buffer<std::uint32_t>, thread_count> slots;
  std::array<Buffer<std::uint64_t>, thread_count> scratch;
  std::mutex reserving;  // one thread reserves at a time, while the others add
  const std::size_t refused = failures_on_threads(2000, [&](std::size_t thread, std::size_t step) {
    if (const std::lock_guard lock(reserving); !frequencies.try_reserve(cost)) return false;
    frequencies.add({&words.entries[step * thread_count + thread], 1}, cost, slots[thread],
                    scratch[thread]);
    return true;
  });

  const std::size_t added = words.entries.size() - refused;
  CHECK(added >= memory / cost / 2);
  CHECK(FrequencyTable::cost(added, 0) <= memory);
}

TEST_CASE("a stem that one thread adds is whole when another finds it") {
  const Vocabulary words(5000);
  const bool fills_up = GENERATE(false, true);
  StemTable table(fills_up ? 32 << 10 : 4 << 20);
  std::atomic<std::size_t> refused = 0;
  CHECK(failures_on_threads(words.entries.size(), [&](std::size_t /*thread*/, std::size_t id) {
          const std::string_view word = words.term(id);
          const std::string_view stem = word.substr(id % 2, 5);
          std::string_view found = table.find(word);
          if (found.empty()) found = table.add(word, stem);
          if (found.empty()) refused.fetch_add(1, std::memory_order_relaxed);
          return found.empty() || found == stem;
        }) == 0);
  CHECK((refused > 0) == fills_up);
}

TEST_CASE("a Bloom filter loses no bit when threads share its words") {
  const Vocabulary words(thread_count * 1000);
  BloomFilter filter(4096);
  failures_on_threads(1000, [&](std::size_t thread, std::size_t step) {
    filter.add(words.entries[step * thread_count + thread].key);
    return true;
  });
  CHECK(std::ranges::all_of(words.entries,
                            [&](const Entry& entry) { return filter.may_have(entry.key); }));
}

TEST_CASE("threads pack their own ranges of terms at once") {
  // So few groups are sorted without oneTBB's threads.
  constexpr std::size_t range = 400;
  const Vocabulary words(thread_count * range);
  PackedTerms packed(1 << 20);
  std::vector writers(thread_count, PackedTerms::Writer(packed));
  failures_on_threads(range, [&](std::size_t thread, std::size_t step) {
    const std::size_t id = thread * range + step;
    writers[thread].add(words.term(id), {id + 1, id});
    if (step + 1 == range) writers[thread].end_group();
    return true;
  });
  packed.finish();

  CHECK(failures_on_threads(words.entries.size(), [&](std::size_t /*thread*/, std::size_t id) {
          TermColumn found{};
          packed.find_missing({&words.entries[id], 1}, {&found, 1});
          return found.df == id + 1 && found.column == id;
        }) == 0);
}

TEST_CASE("threads read back what they append to a spill buffer, in memory and on disk") {
  const TempDir folder;
  TempSpace temp{folder.path()};
  const std::size_t memory = GENERATE(0, 10'001);
  SpillBuffer buffer(memory, temp);
  std::array<Buffer<char>, thread_count> scratch;
  CHECK(failures_on_threads(500, [&](std::size_t thread, std::size_t step) {
          const std::string bytes = fmt::format("{:5}{:5}", thread, step);
          return buffer.read(buffer.append(bytes), bytes.size(), scratch[thread]) == bytes;
        }) == 0);
  CHECK(buffer.size() == thread_count * 500 * 10);
  CHECK(temp.bytes_written == buffer.size() - memory);
}

TEST_CASE("threads that fill one character table see what a single thread does") {
  constexpr char32_t codes = 0x3400;
  const CharTable alone(Folding::casefold, WordClass::words);
  std::vector<CharInfo> expected(codes);
  for (char32_t code = 0; code < codes; ++code) expected[code] = alone[code];

  const CharTable shared(Folding::casefold, WordClass::words);
  CHECK(failures_on_threads(codes, [&](std::size_t /*thread*/, std::size_t code) {
          const CharInfo info = shared[code];
          return info.bits == expected[code].bits && info.folded() == expected[code].folded();
        }) == 0);
}

TEST_CASE("a term that two threads announce to a wave's index is shared") {
  constexpr std::uint32_t terms = 5000;
  const neighbours::UnitVector::Header empty{};
  const std::vector wave(2, neighbours::UnitVector(reinterpret_cast<const char*>(&empty)));
  neighbours::WaveIndex index(1 << 20);
  const auto shared_terms = [&](std::size_t announcers) {
    index.start(wave);
    failures_on_threads(terms, [&](std::size_t thread, std::uint32_t term) {
      if (thread < announcers) index.announce({&term, 1});
      return true;
    });
    std::uint32_t shared = 0;
    for (std::uint32_t term = 0; term < terms; ++term) shared += index.may_share({&term, 1});
    return shared;
  };
  CHECK(shared_terms(1) < terms / 10);  // only where hashes collide
  CHECK(shared_terms(2) == terms);
  CHECK(shared_terms(thread_count) == terms);
}

}  // namespace tfidf::testing
