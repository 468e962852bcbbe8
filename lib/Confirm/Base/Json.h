#ifndef CUDA_TIDY_CONFIRM_BASE_JSON_H
#define CUDA_TIDY_CONFIRM_BASE_JSON_H

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace cudatidy::confirm {

/// A JSON value. The harness must build where no JSON library is installed.
class Json {
public:
  using Array = std::vector<Json>;
  /// Members keep their order.
  using Object = std::vector<std::pair<std::string, Json>>;

  Json() = default;
  template <std::same_as<bool> T> Json(T Flag) : Value(Flag) {}
  template <class T>
    requires(std::is_arithmetic_v<T> && !std::same_as<T, bool>)
  Json(T Number) : Value(double(Number)) {}
  Json(std::string Text) : Value(std::move(Text)) {}
  Json(const char *Text) : Value(std::string(Text)) {}
  Json(Array Items) : Value(std::move(Items)) {}
  Json(Object Members) : Value(std::move(Members)) {}

  /// Throws an Error that gives the line.
  static Json parse(std::string_view Text);
  /// On one line.
  std::string dump() const;

  bool isNull() const { return Value.index() == 0; }
  bool isArray() const { return std::holds_alternative<Array>(Value); }
  bool isTrue() const;
  /// Absent unless it is a whole number that fits.
  std::optional<unsigned> count() const;
  /// These three are empty or null for a value of another type.
  std::string_view text() const;
  const Array &items() const;
  const Json &operator[](std::string_view Key) const;

private:
  std::variant<std::monostate, bool, double, std::string, Array, Object> Value;
};

} // namespace cudatidy::confirm

#endif
