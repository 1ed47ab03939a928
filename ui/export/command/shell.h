#pragma once

#include <QStringList>

namespace attnlab {

enum class Shell { Posix, PowerShell };

#ifdef Q_OS_WIN
constexpr Shell nativeShell = Shell::PowerShell;
#else
constexpr Shell nativeShell = Shell::Posix;
#endif

/// A line that the shell splits into just these words, and in which it expands nothing.
QString shellLine(const QStringList& words, Shell shell = nativeShell);

} // namespace attnlab
