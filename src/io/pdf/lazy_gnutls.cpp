// The linker sends qpdf's calls to GnuTLS here (see CMakeLists.txt), so that only an encrypted or a cleaned PDF loads
// it.

#include <gnutls/crypto.h>

#include "io/shared_library.hpp"

namespace {

const redseal::io::SharedLibrary& gnutls() {
  static const redseal::io::SharedLibrary library("libgnutls.so.30");
  return library;
}

}  // namespace

extern "C" {

int __wrap_gnutls_cipher_init(gnutls_cipher_hd_t* cipher, gnutls_cipher_algorithm_t algorithm,
                              const gnutls_datum_t* key, const gnutls_datum_t* iv) {
  return REDSEAL_LOADED(gnutls, gnutls_cipher_init)(cipher, algorithm, key, iv);
}

int __wrap_gnutls_cipher_decrypt2(gnutls_cipher_hd_t cipher, const void* in, size_t in_size, void* out,
                                  size_t out_size) {
  return REDSEAL_LOADED(gnutls, gnutls_cipher_decrypt2)(cipher, in, in_size, out, out_size);
}

int __wrap_gnutls_cipher_encrypt2(gnutls_cipher_hd_t cipher, const void* in, size_t in_size, void* out,
                                  size_t out_size) {
  return REDSEAL_LOADED(gnutls, gnutls_cipher_encrypt2)(cipher, in, in_size, out, out_size);
}

void __wrap_gnutls_cipher_deinit(gnutls_cipher_hd_t cipher) { REDSEAL_LOADED(gnutls, gnutls_cipher_deinit)(cipher); }

size_t __wrap_gnutls_cipher_get_key_size(gnutls_cipher_algorithm_t algorithm) {
  return REDSEAL_LOADED(gnutls, gnutls_cipher_get_key_size)(algorithm);
}

int __wrap_gnutls_hash_init(gnutls_hash_hd_t* hash, gnutls_digest_algorithm_t algorithm) {
  return REDSEAL_LOADED(gnutls, gnutls_hash_init)(hash, algorithm);
}

int __wrap_gnutls_hash(gnutls_hash_hd_t hash, const void* data, size_t size) {
  return REDSEAL_LOADED(gnutls, gnutls_hash)(hash, data, size);
}

void __wrap_gnutls_hash_deinit(gnutls_hash_hd_t hash, void* digest) {
  REDSEAL_LOADED(gnutls, gnutls_hash_deinit)(hash, digest);
}

int __wrap_gnutls_rnd(gnutls_rnd_level_t level, void* data, size_t size) {
  return REDSEAL_LOADED(gnutls, gnutls_rnd)(level, data, size);
}

const char* __wrap_gnutls_strerror(int error) { return REDSEAL_LOADED(gnutls, gnutls_strerror)(error); }
}
