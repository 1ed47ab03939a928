#pragma once

#include "tests/ui/support/scenes.h"

#include <QTemporaryDir>

namespace attnlab::test {

struct Outcome {
    int status = 0;
    QString out;
    QString err;
};

/// Runs a program to its end, with no display. A crash fails the test.
Outcome runProgram(const QString& program, const QStringList& arguments);
Outcome runAttnlab(const QStringList& arguments);

struct Scratch : QTemporaryDir {
    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& content) const;
    QByteArray read(const QString& name) const;
};

/// Answers the next save or open dialog with `path`.
void answerFileDialog(const QString& path);

} // namespace attnlab::test
