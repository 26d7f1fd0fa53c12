#pragma once

#include <cstddef>

namespace tfidf {

/// Zeroed memory straight from the kernel. A page is resident only once it is touched, growth
/// copies nothing, and freeing really shrinks the process, none of which malloc promises.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t bytes) { grow(bytes); }
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  ~Pages();

  char* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Keeps the contents, possibly at another address.
  void grow(std::size_t bytes);

  /// Asks for huge pages, which save most faults and TLB misses, for all but the start: a small
  /// job should not pay for clearing one. Up to `huge_page` untouched bytes may become resident.
  /// The memory cannot grow after this.
  void prefer_huge();

  /// Makes a range resident in one step, rather than by a fault for each page. For memory that is
  /// used in order this is as fast as huge pages, which a virtual machine may have to fetch from
  /// its host.
  void populate(std::size_t offset, std::size_t bytes);

  /// Makes the memory zero and not resident again.
  void discard();

  static constexpr std::size_t huge_page = std::size_t{2} << 20;

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace tfidf
