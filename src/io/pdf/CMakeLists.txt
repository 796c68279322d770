pkg_check_modules(QPDF REQUIRED libqpdf>=11.3)
pkg_check_modules(PDF_LOADED REQUIRED poppler-glib gnutls)
target_include_directories(redseal SYSTEM PRIVATE ${QPDF_INCLUDE_DIRS} ${PDF_LOADED_INCLUDE_DIRS})
target_compile_definitions(redseal PUBLIC $<BUILD_INTERFACE:POINTERHOLDER_TRANSITION=4>)

# Loading qpdf and the GnuTLS beneath it would add 2.5 ms to every run. So a program built here takes qpdf's archive,
# and lazy_gnutls.cpp stands in for GnuTLS. The archive is not position-independent: all else takes the shared library.
find_library(QPDF_ARCHIVE libqpdf.a)
set(uses_archive "$<BOOL:$<BUILD_INTERFACE:$<AND:$<BOOL:${QPDF_ARCHIVE}>,$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>>>")
target_link_libraries(redseal PRIVATE "$<IF:${uses_archive},$<BUILD_INTERFACE:${QPDF_ARCHIVE}>,qpdf>" jpeg z)
foreach(function cipher_decrypt2 cipher_deinit cipher_encrypt2 cipher_get_key_size cipher_init hash hash_deinit
                 hash_init rnd strerror)
  target_link_options(redseal INTERFACE "$<${uses_archive}:-Wl$<COMMA>--wrap=gnutls_${function}>")
endforeach()
target_link_options(redseal INTERFACE "$<${uses_archive}:-Wl$<COMMA>--undefined=__wrap_gnutls_hash>")
