#pragma once

#include <memory>

#include "redseal/error.hpp"

namespace redseal::io {

/// No fault of the file: it may be read once the library is installed.
class MissingLibrary : public Error {
 public:
  using Error::Error;
};

/// A library that is loaded when first needed and never unloaded. Linking it would slow down every start.
class SharedLibrary {
 public:
  /// Both throw MissingLibrary if what is named is not there.
  explicit SharedLibrary(const char* file);
  void* find(const char* symbol) const;

 private:
  void* handle_;
};

/// An owner of what a C library made.
template <class Object, class Release>
std::unique_ptr<Object, Release> holding(Object* object, Release release) {
  return {object, release};
}

}  // namespace redseal::io

/// The function as its header declares it, looked up once in the SharedLibrary that `library()` returns.
#define REDSEAL_LOADED(library, function)                                                            \
  ([] {                                                                                              \
    static auto* const address = reinterpret_cast<decltype(&(function))>(library().find(#function)); \
    return address;                                                                                  \
  }())
