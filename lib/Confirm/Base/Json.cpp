#include "Confirm/Base/Json.h"
#include "Confirm/Base/Text.h"
#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <iomanip>

namespace cudatidy::confirm {

namespace {

class Parser {
public:
  explicit Parser(std::string_view Text) : Whole(Text), Rest(Text) {}

  Json document() {
    take("\xEF\xBB\xBF");
    Json Root = value(0);
    skipBlanks();
    if (!Rest.empty())
      fail("the end of the file");
    return Root;
  }

private:
  static constexpr unsigned DeepestNesting = 200;

  [[noreturn]] void fail(std::string_view Expected) const {
    throw Error("line ",
                1 + std::count(Whole.begin(), Whole.end() - Rest.size(), '\n'),
                ": expected ", Expected);
  }

  void skipBlanks() {
    Rest.remove_prefix(
        std::min(Rest.find_first_not_of(" \t\r\n"), Rest.size()));
  }

  bool take(std::string_view Token) {
    if (!Rest.starts_with(Token))
      return false;
    Rest.remove_prefix(Token.size());
    return true;
  }

  bool next(std::string_view Token) {
    skipBlanks();
    return take(Token);
  }

  void expect(std::string_view Token) {
    if (!next(Token))
      fail(concat("'", Token, "'"));
  }

  template <class ReadFn> void list(std::string_view Close, ReadFn ReadOne) {
    if (next(Close))
      return;
    do
      ReadOne();
    while (next(","));
    expect(Close);
  }

  Json value(unsigned Depth) {
    if (Depth > DeepestNesting)
      fail(concat("at most ", DeepestNesting, " levels of nesting"));
    if (next("{")) {
      Json::Object Members;
      list("}", [&] {
        expect("\"");
        std::string Key = string();
        expect(":");
        Members.emplace_back(std::move(Key), value(Depth + 1));
      });
      return Members;
    }
    if (take("[")) {
      Json::Array Items;
      list("]", [&] { Items.push_back(value(Depth + 1)); });
      return Items;
    }
    if (take("\""))
      return string();
    if (take("true"))
      return true;
    if (take("false"))
      return false;
    if (take("null"))
      return {};
    double Number = 0;
    const auto [End, Failure] =
        std::from_chars(Rest.data(), Rest.data() + Rest.size(), Number);
    if (Failure != std::errc() || !std::isfinite(Number))
      fail("a JSON value");
    Rest.remove_prefix(End - Rest.data());
    return Number;
  }

  unsigned codeUnit() {
    unsigned Unit = 0;
    const std::string_view Digits = Rest.substr(0, 4);
    if (std::from_chars(Digits.data(), Digits.data() + Digits.size(), Unit, 16)
                .ptr -
            Digits.data() !=
        4)
      fail("four hexadecimal digits");
    Rest.remove_prefix(4);
    return Unit;
  }

  void appendCodePoint(std::string &Text) {
    unsigned Point = codeUnit();
    if ((Point & 0xFC00) == 0xD800 && take("\\u"))
      Point = 0x10000 + ((Point & 0x3FF) << 10) + (codeUnit() & 0x3FF);
    const int Trailing =
        (Point >= 0x80) + (Point >= 0x800) + (Point >= 0x10000);
    constexpr unsigned Lead[] = {0, 0xC0, 0xE0, 0xF0};
    Text += char(Lead[Trailing] | Point >> (6 * Trailing));
    for (int Byte = Trailing - 1; Byte >= 0; --Byte)
      Text += char(0x80 | ((Point >> (6 * Byte)) & 0x3F));
  }

  std::string string() {
    constexpr std::string_view Escapes = "\"\\/bfnrt",
                               Meanings = "\"\\/\b\f\n\r\t";
    std::string Text;
    while (!take("\"")) {
      if (take("\\u")) {
        appendCodePoint(Text);
        continue;
      }
      const bool Escaped = take("\\");
      if (Rest.empty() || (Escaped && !Escapes.contains(Rest.substr(0, 1))))
        fail("the rest of a string");
      Text += Escaped ? Meanings[Escapes.find(Rest.front())] : Rest.front();
      Rest.remove_prefix(1);
    }
    return Text;
  }

  std::string_view Whole, Rest;
};

std::string quote(std::string_view Text) {
  std::string Out = "\"";
  for (const char Byte : Text) {
    if (Byte == '"' || Byte == '\\')
      Out += '\\';
    if (static_cast<unsigned char>(Byte) < ' ')
      Out +=
          concat("\\u", std::hex, std::setfill('0'), std::setw(4), int(Byte));
    else
      Out += Byte;
  }
  return Out + '"';
}

} // namespace

Json Json::parse(std::string_view Text) { return Parser(Text).document(); }

std::string Json::dump() const {
  if (const bool *Flag = std::get_if<bool>(&Value))
    return *Flag ? "true" : "false";
  if (const double *Number = std::get_if<double>(&Value))
    return std::isfinite(*Number) ? concat(std::setprecision(15), *Number)
                                  : "null";
  if (const auto *Text = std::get_if<std::string>(&Value))
    return quote(*Text);
  if (isNull())
    return "null";
  std::string Inside;
  const auto Add = [&](const std::string &Piece) {
    Inside += (Inside.empty() ? "" : ",") + Piece;
  };
  for (const Json &Item : items())
    Add(Item.dump());
  if (isArray())
    return concat('[', Inside, ']');
  for (const auto &[Key, Member] : std::get<Object>(Value))
    Add(quote(Key) + ':' + Member.dump());
  return concat('{', Inside, '}');
}

bool Json::isTrue() const {
  const bool *Flag = std::get_if<bool>(&Value);
  return Flag && *Flag;
}

std::optional<unsigned> Json::count() const {
  const double *Number = std::get_if<double>(&Value);
  if (!Number || *Number < 0 || *Number > UINT_MAX ||
      *Number != std::floor(*Number))
    return std::nullopt;
  return unsigned(*Number);
}

std::string_view Json::text() const {
  const auto *Text = std::get_if<std::string>(&Value);
  return Text ? std::string_view(*Text) : std::string_view();
}

const Json::Array &Json::items() const {
  static const Array None;
  return isArray() ? std::get<Array>(Value) : None;
}

const Json &Json::operator[](std::string_view Key) const {
  static const Json Null;
  if (const auto *Members = std::get_if<Object>(&Value))
    for (const auto &[Name, Member] : *Members)
      if (Name == Key)
        return Member;
  return Null;
}

} // namespace cudatidy::confirm
