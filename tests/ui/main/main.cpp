#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // The tests need no display, and leave the user's settings and downloads alone.
    const QTemporaryDir home;
    for (const char* variable :
         {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR", "HF_HOME"})
        qputenv(variable, home.path().toLocal8Bit());
    // Nor do they reach the user's session bus: nothing is at this address until a test starts a bus there.
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + home.filePath("bus").toLocal8Bit());
    qunsetenv("HF_HUB_CACHE");
    qputenv("HF_HUB_OFFLINE", "1");
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("ATTNLAB_TEST_PLATFORM", "offscreen").toLocal8Bit());
    qputenv("LC_ALL", "C.UTF-8");
    qunsetenv("LANGUAGE");
    int qtArgc = 1;
    const QApplication application(qtArgc, argv);
    QApplication::setApplicationName("attnlab");
    QApplication::setOrganizationName("attnlab");
    return Catch::Session().run(argc, argv);
}
