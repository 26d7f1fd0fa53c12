#pragma once

#include <chrono>
#include <ratio>

namespace tfidf {

/// The length of a window of time. `std::chrono::months` and `years` follow the calendar. Any other
/// duration is a whole number of seconds.
class WindowLength {
 public:
  template <class Count, class Period>
  constexpr WindowLength(std::chrono::duration<Count, Period> length) {
    if constexpr (std::ratio_divide<Period, std::chrono::months::period>::den == 1) {
      months_ = length;
    } else {
      seconds_ = length;
    }
  }

  /// At most one of these is not zero.
  constexpr std::chrono::seconds seconds() const { return seconds_; }
  constexpr std::chrono::months months() const { return months_; }

  bool operator==(const WindowLength&) const = default;

 private:
  std::chrono::seconds seconds_{0};
  std::chrono::months months_{0};
};

}  // namespace tfidf
