#pragma once

#include "tests/ui/support/program.h"
#include "ui/course/lecture_file.h"

#include <QApplication>
#include <QFile>
#include <QProcess>

namespace attnlab::test {

inline const QString versionOneLecture = "tests/ui/lectures/fixtures/version-1.attnlab";

inline QByteArray bytesOfFile(const QString& path) {
    QFile file(path);
    REQUIRE(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

/// Starts this test program again, on one of its hidden tests.
inline void startHiddenTest(QProcess& process, const QString& tag, const QString& variable,
                            const QString& value) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(variable, value);
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QCoreApplication::applicationFilePath(), {tag});
}

} // namespace attnlab::test
