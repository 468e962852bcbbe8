#ifndef CUDA_TIDY_CONFIRM_BASE_TEXT_H
#define CUDA_TIDY_CONFIRM_BASE_TEXT_H

#include <cstdint>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cudatidy::confirm {

template <class... Ts> std::string concat(const Ts &...Parts) {
  std::ostringstream Out;
  (Out << ... << Parts);
  return Out.str();
}

/// What stops a run. Its text is for the user.
struct Error : std::runtime_error {
  template <class... Ts>
  explicit Error(const Ts &...Parts) : std::runtime_error(concat(Parts...)) {}
};

std::string_view trim(std::string_view Text);
/// The pieces between separators, each trimmed.
std::vector<std::string_view> split(std::string_view Text, char Separator);
/// What follows the first Marker, or nothing.
std::string_view after(std::string_view Text, std::string_view Marker);
/// The decimal number that Text starts with.
std::optional<uint64_t> leadingNumber(std::string_view Text);
/// Rounded to two places, with no trailing zeros.
std::string decimal(double Value);

} // namespace cudatidy::confirm

#endif
