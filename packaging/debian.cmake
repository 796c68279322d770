set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The redseal project")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                                                WORLD_EXECUTE)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME redseal)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Writes the seals of images and PDFs as transparent PNGs, or removes them.")
# dpkg-shlibdeps finds the linked libraries, but not those loaded on first use. On Debian 12, libvips42 brings its
# ImageMagick module for BMP, and libheif1 its HEVC codecs. Poppler needs poppler-data to draw CJK text.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(loaded "libtiff6 (>= 4.5)" "libopenjp2-7 (>= 2.5)" "libheif1 (>= 1.12)" "libvips42 (>= 8.12)" libpoppler-glib8
           poppler-data libgnutls30 libwebpdemux2)
list(JOIN loaded ", " CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libredseal-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ library, its headers and its CMake package.")
set(linked "redseal (= ${PROJECT_VERSION})" pkgconf libopencv-core-dev libopencv-imgproc-dev libtbb-dev libfmt-dev
           libpugixml-dev libyaml-cpp-dev libjpeg-dev libpng-dev libisal-dev liblcms2-dev libexif-dev libqpdf-dev
           zlib1g-dev)
list(JOIN linked ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)

include(CPack)
