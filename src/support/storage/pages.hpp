#pragma once

#include <cstddef>

namespace tfidf {

/// Zeroed memory mapped directly from the kernel. Unlike malloc, it guarantees that a page is
/// resident only after it is touched, that growing copies nothing, and that freeing returns the
/// memory to the system.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t bytes) { grow(bytes); }
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  ~Pages();

  char* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Grows to at least `bytes`. The contents are kept, but may move to another address.
  void grow(std::size_t bytes);

  /// Asks for huge pages, which avoid most page faults and TLB misses. The first `small_bytes`
  /// keep small pages, so that a small job does not pay for clearing a huge one. Up to `huge_page`
  /// untouched bytes may become resident. The memory cannot grow after this call.
  void prefer_huge(std::size_t small_bytes = std::size_t{256} << 10);

  /// Makes a range resident with one system call instead of one fault per page. For memory that is
  /// filled in order, this is as fast as using huge pages, which a virtual machine may have to
  /// fetch from its host.
  void populate(std::size_t offset, std::size_t bytes);

  /// Returns the pages to the system. The memory stays usable, and reads as zeros.
  void discard() { discard(0, size_); }
  void discard(std::size_t offset, std::size_t bytes);

  /// Inside a job, discards most of the first `used_bytes` on all threads. Call it just before the
  /// destructor, which would free them on one.
  void discard_in_parallel(std::size_t used_bytes) noexcept;

  static constexpr std::size_t huge_page = std::size_t{2} << 20;

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace tfidf
