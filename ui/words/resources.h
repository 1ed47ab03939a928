#pragma once

#include <QString>

#include <filesystem>

namespace attnlab {

/// A file or folder of the program's own data, such as "models".
QString resourcePath(const QString& name);

inline std::filesystem::path toPath(const QString& path) {
    return path.toStdU16String();
}

} // namespace attnlab
