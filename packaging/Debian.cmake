set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/CompressManPages.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "Attention Lab" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "teach and study attention in neural networks")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME attnlab)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"Attention Lab steps through what a trained model does with a sentence, from
one-hot vectors to the Transformer's decoder. Every number can be followed
back to its operands, and every figure exported for a slide or a paper.
It works offline, in English and Chinese, and includes six small translators.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# What the linker can't see. Qt's X11, offscreen, TLS and SVG plugins come with its libraries.
string(JOIN ", " CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS
  fonts-noto-core fonts-noto-cjk fonts-lmodern # Figures are laid out for these.
  qt6-translations-l10n                            # Qt's own dialogs in Chinese.
  libopencc-data                                   # Traditional characters to simplified.
  ca-certificates)                                 # Downloads.
string(JOIN ", " CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS
  qt6-wayland shared-mime-info
  # Qt asks libproxy for the desktop's proxy. It reads GNOME's and KDE's settings only through these.
  libproxy1-plugin-gsettings libproxy1-plugin-kconfig)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "fcitx5-frontend-qt6, libproxy1-plugin-webkit")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libattnlab-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
"This package has the static core library of Attention Lab, its headers and its
CMake package. The library runs small translators and Hugging Face checkpoints
and records their attention. It does not use Qt.")
# The packages behind cmake/CoreDependencies.cmake.
string(JOIN ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
  libeigen3-dev libutf8proc-dev libpcre2-dev libzip-dev libopencc-dev pkg-config)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SUGGESTS attnlab)

include(CPack)
