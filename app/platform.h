#pragma once

// What starting the program takes on each system.

#include <QCoreApplication>

#include <memory>
#include <string>

namespace attnlab {

/// Signals and the standard streams. To be called before anything is printed.
void prepareProcess();

bool hasDisplay();

/// Starts no more of Qt than the subcommand needs. An empty one is the window.
std::unique_ptr<QCoreApplication> startQt(const std::string& command, int& argc, char** argv);

/// Puts a failure in a box if there is no standard error, as for a program started from Windows' Explorer.
void showIfUnseen(const QString& message);

} // namespace attnlab
