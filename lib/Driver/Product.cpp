#include "Driver/Product.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <cstring>

using namespace llvm;

namespace cudatidy {
namespace {

/// Followed by the payload, the summary and the inputs.
struct Header {
  uint64_t Digest, PayloadSize, SummarySize, InputsSize;
};

uint64_t digestOf(StringRef Payload, StringRef Summary, StringRef Inputs) {
  return xxh3_64bits(Payload) + 3 * xxh3_64bits(Summary) +
         5 * xxh3_64bits(Inputs);
}

} // namespace

void Product::write(raw_ostream &Out, const json::Value &Summary,
                    const Dependencies &Inputs, StringRef Payload) {
  const std::string SummaryText = formatv("{0}", Summary);
  const std::string InputsText = Inputs.serialise();
  const Header Head{digestOf(Payload, SummaryText, InputsText), Payload.size(),
                    SummaryText.size(), InputsText.size()};
  Out.write(reinterpret_cast<const char *>(&Head), sizeof Head);
  Out << Payload << SummaryText << InputsText;
}

std::optional<Product> Product::read(std::unique_ptr<MemoryBuffer> Bytes) {
  Header Head;
  if (!Bytes || Bytes->getBufferSize() < sizeof Head)
    return std::nullopt;
  std::memcpy(&Head, Bytes->getBufferStart(), sizeof Head);
  const StringRef Body = Bytes->getBuffer().drop_front(sizeof Head);
  Product Read;
  Read.Payload = Body.take_front(Head.PayloadSize);
  Read.Summary = Body.substr(Head.PayloadSize, Head.SummarySize);
  Read.Inputs = Body.take_back(Head.InputsSize);
  Read.Digest = digestOf(Read.Payload, Read.Summary, Read.Inputs);
  if (Read.Digest != Head.Digest)
    return std::nullopt;
  Read.Bytes = std::move(Bytes);
  return Read;
}

} // namespace cudatidy
