#ifndef CUDA_TIDY_DRIVER_PRODUCT_H
#define CUDA_TIDY_DRIVER_PRODUCT_H

#include "Driver/Dependencies.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

/// What a worker hands back and the cache keeps, as one run of bytes.
class Product {
public:
  static void write(llvm::raw_ostream &Out, const llvm::json::Value &Summary,
                    const Dependencies &Inputs, llvm::StringRef Payload = {});

  /// Nothing if the bytes are cut short or damaged.
  static std::optional<Product> read(std::unique_ptr<llvm::MemoryBuffer> Bytes);

  template <typename T> std::optional<T> summary() const {
    return llvm::expectedToOptional(llvm::json::parse<T>(Summary));
  }
  llvm::StringRef inputs() const { return Inputs; }
  /// Aligned for Clang's reader of precompiled headers.
  llvm::StringRef payload() const { return Payload; }
  llvm::StringRef bytes() const { return Bytes->getBuffer(); }
  uint64_t digest() const { return Digest; }

private:
  std::unique_ptr<llvm::MemoryBuffer> Bytes;
  llvm::StringRef Summary, Inputs, Payload;
  uint64_t Digest = 0;
};

} // namespace cudatidy

#endif
