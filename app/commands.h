#pragma once

#include "app/arguments.h"

#include <QString>

namespace attnlab {

// Each writes its result to standard output or a file, and throws Error for bad input.

void listModels(const Arguments& arguments);
void listSteps(const Arguments& arguments);
void listControls(const Arguments& arguments);
void translate(const Arguments& arguments);
void trace(const Arguments& arguments);
void attend(const Arguments& arguments);
void printPositions(const Arguments& arguments);
void exportFigure(const Arguments& arguments);

/// A line on standard error.
void tellUser(const QString& message);

/// Fetches a Hugging Face model that isn't in the cache, with its progress on standard error.
/// For a chat, that includes its template.
void downloadIfMissing(const std::string& model, bool chat);

/// Returns the exit status once the window is closed.
int openWindow(const Arguments& arguments);

} // namespace attnlab
