# What core links. The installed package reads this too, since a static library's users link it all.
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ATTNLAB_LIBRARIES REQUIRED IMPORTED_TARGET libutf8proc libpcre2-8 libzip opencc)
