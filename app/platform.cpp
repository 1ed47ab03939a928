#include "app/platform.h"

#include "core/text/chinese_dictionaries.h"
#include "ui/words/resources.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QLoggingCategory>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <csignal>
#endif

namespace attnlab {
namespace {

std::unique_ptr<QCoreApplication> applicationFor(const std::string& command, int& argc, char** argv) {
    if (command == "export" || command == "exercises") {
#ifndef Q_OS_WIN // There it needs no display, and only its own platform knows the system's fonts.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
        // Qt looks for a desktop session's folder, and complains on a server that has none.
        QLoggingCategory::setFilterRules("default.warning=false");
        return std::make_unique<QApplication>(argc, argv);
    }
    if (command.empty() && hasDisplay())
        return std::make_unique<QApplication>(argc, argv);
    return std::make_unique<QCoreApplication>(argc, argv);
}

/// The portable packages bring what an installed program gets from the system.
void useBundledData() {
    if (const QString folder = resourcePath("opencc"); QFileInfo::exists(folder))
        chineseDictionaries() = toPath(folder);
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
        for (const QFileInfo& font : QDir(resourcePath("fonts")).entryInfoList(QDir::Files))
            QFontDatabase::addApplicationFont(font.filePath());
}

} // namespace

#ifdef Q_OS_WIN

// The manifest makes the arguments and narrow paths UTF-8.
void prepareProcess() {
    for (std::FILE* stream : {stdin, stdout})
        if (_fileno(stream) >= 0)
            _setmode(_fileno(stream), _O_BINARY);
    // The console outlives us, and its other programs expect their own code page.
    static const UINT earlier = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(earlier);
    });
}

void showIfUnseen(const QString& message) {
    if (GetStdHandle(STD_ERROR_HANDLE) == nullptr)
        MessageBoxW(nullptr, message.toStdWString().c_str(), L"Attention Lab", MB_ICONERROR);
}

#else

void prepareProcess() {
    // A write past “ulimit -f” then fails as on a full disk, and is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
}

void showIfUnseen(const QString&) {}

#endif

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

std::unique_ptr<QCoreApplication> startQt(const std::string& command, int& argc, char** argv) {
    std::unique_ptr<QCoreApplication> application = applicationFor(command, argc, argv);
    useBundledData();
    return application;
}

} // namespace attnlab
