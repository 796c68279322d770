#include "io/shared_library.hpp"

#include <dlfcn.h>

#include <string>

namespace redseal::io {
namespace {

void* checked(void* address) {
  if (address == nullptr)
    throw MissingLibrary(std::string("a library that this file needs cannot be loaded: ") + dlerror());
  return address;
}

}  // namespace

SharedLibrary::SharedLibrary(const char* file) : handle_(checked(dlopen(file, RTLD_LAZY | RTLD_LOCAL))) {}

void* SharedLibrary::find(const char* symbol) const { return checked(dlsym(handle_, symbol)); }

}  // namespace redseal::io
