#include "tests/ui/support/program.h"

#include "core/io/files.h"
#include "ui/library/save_file.h"
#include "ui/words/resources.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QProcess>
#include <QTimer>

namespace attnlab::test {

Outcome runProgram(const QString& program, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(variable);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    REQUIRE(process.waitForFinished(300'000));
    REQUIRE(process.exitStatus() == QProcess::NormalExit);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome runAttnlab(const QStringList& arguments) {
    return runProgram(QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM, arguments);
}

QString Scratch::write(const QString& name, const QByteArray& content) const {
    saveFile(filePath(name), content);
    return filePath(name);
}

QByteArray Scratch::read(const QString& name) const {
    return QByteArray::fromStdString(readFile(toPath(filePath(name))));
}

void answerFileDialog(const QString& path) {
    auto* poll = new QTimer(qApp);
    QObject::connect(poll, &QTimer::timeout, poll, [poll, path] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            poll->stop();
            poll->deleteLater();
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog*>(dialog)->accept();
        }
    });
    poll->start(5);
}

} // namespace attnlab::test
