#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/lecturing.h"
#include "ui/window/present/presentation.h"

#include <QDBusMessage>
#include <QDBusVirtualObject>
#include <QScreen>

#include <mutex>

namespace attnlab::test {
namespace {

class MockScreenSaver : public QDBusVirtualObject {
public:
    QString introspect(const QString&) const override { return {}; }
    bool handleMessage(const QDBusMessage& message, const QDBusConnection& bus) override {
        const std::scoped_lock lock(mutex_);
        calls_ << QStringList{message.interface(), message.member(), message.signature(),
                              message.arguments().value(0).toString()}
                      .join(' ');
        return bus.send(message.member() == "Inhibit" ? message.createReply(77U) : message.createReply());
    }
    QStringList calls() {
        const std::scoped_lock lock(mutex_);
        return calls_;
    }

private:
    std::mutex mutex_;
    QStringList calls_;
};

void runWithScreens(const QString& tag, int projectorLeft) {
    const Scratch folder;
    const QString screens = folder.write("screens.json", QString(R"({"windowFrameMargins": false, "screens": [
        {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96},
        {"name": "projector", "x": %1, "y": 0, "width": 1024, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96}]})")
                                                             .arg(projectorLeft)
                                                             .toUtf8());
    QProcess test;
    startHiddenTest(test, tag, "ATTNLAB_TEST_PLATFORM", "offscreen:configfile=" + screens);
    REQUIRE(test.waitForFinished(600'000));
    CHECK_THAT(test.readAll().toStdString(), Catch::Contains("All tests passed"));
}

} // namespace

TEST_CASE("The console goes only on the lecturer's screen, and only if that is private",
          "[present][keeping]") {
    const ScreenPlace laptop{"eDP-1", {0, 0, 1920, 1080}};
    const ScreenPlace beside{"HDMI-1", {1920, 0, 1024, 768}};
    const ScreenPlace mirror{"HDMI-2", {0, 0, 1024, 768}};
    const ScreenPlace overlapping{"DP-1", {1900, 0, 1024, 768}};
    const ScreenPlace farther{"DP-2", {4000, 0, 1024, 768}};
    CHECK(seatingFor({beside, laptop}, laptop.id).console == 1);
    CHECK(seatingFor({beside, laptop}, laptop.id).audience == 0);
    CHECK(seatingFor({laptop, beside, overlapping}, beside.id).console == std::nullopt);
    for (const QList<ScreenPlace>& screens : QList<QList<ScreenPlace>>{
             {laptop}, {laptop, mirror}, {laptop, overlapping}, {laptop, mirror, beside}, {beside, farther}})
        CHECK_FALSE(seatingFor(screens, laptop.id).console);

    CHECK(lecturersScreenAmong({beside, laptop}, "another hall's") == laptop.id);
    CHECK(lecturersScreenAmong({laptop, beside}, beside.id) == beside.id);
    CHECK(lecturersScreenAmong({farther, beside}, {}) == farther.id);
}

TEST_CASE("On an extended desktop", "[.][with-moving-screens]") {
    QScreen* laptop = QGuiApplication::screens().first();
    QScreen* projector = QGuiApplication::screens().last();
    const Window ui(sceneAt("attention/question"));
    ui.press(Qt::Key_F5);
    QWidget& console = ui.window.presentation()->console();
    const auto showsNotes = [&] { return console.findChild<QWidget*>("speakerNotes")->isVisible(); };
    REQUIRE(showsNotes());

    emit projector->geometryChanged(projector->geometry());
    CHECK_FALSE(showsNotes());
    CHECK(QTest::qWaitFor(showsNotes, 60'000));

    console.move(100, 0);
    QTest::qWait(1);
    CHECK_FALSE(showsNotes());
    console.move(0, 0);
    CHECK(QTest::qWaitFor(showsNotes, 60'000));

    emit qApp->screenRemoved(laptop);
    CHECK_FALSE(showsNotes());
    QTest::qWait(1);
    CHECK_FALSE(showsNotes());
    CHECK(ui.window.presentation()->audience().geometry() == projector->geometry());
}

TEST_CASE("On screens that overlap", "[.][with-overlapping-screens]") {
    const Window ui(sceneAt("attention/question"));
    ui.press(Qt::Key_F5);
    pressInHall(ui, Qt::Key_X);
    CHECK_FALSE(ui.window.presentation()->console().isVisible());
    CHECK(ui.window.presentation()->audience().geometry() == QGuiApplication::screens().last()->geometry());
}

TEST_CASE("The notes stay off the projector when screens or windows move", "[present][keeping]") {
    runWithScreens("[with-moving-screens]", 1366);
    runWithScreens("[with-overlapping-screens]", 300);
}

TEST_CASE("The screen is kept awake while presenting, and no longer", "[present][keeping]") {
    // A bus of the test's own, which can start no service.
    const QString address = qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS");
    const Scratch folder;
    const QString config = folder.write("bus.conf", ("<busconfig><listen>" + address + R"(</listen>
        <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
        </policy></busconfig>)")
                                                        .toUtf8());
    QProcess daemon;
    daemon.start("dbus-daemon", {"--nofork", "--print-address", "--config-file=" + config});
    REQUIRE(daemon.waitForReadyRead(60'000));
    MockScreenSaver saver;
    const auto stop = qScopeGuard([&daemon] {
        QDBusConnection::disconnectFromBus("mock");
        daemon.terminate();
        daemon.waitForFinished();
    });
    QDBusConnection bus = QDBusConnection::connectToBus(address, "mock");
    REQUIRE(bus.registerVirtualObject("/org/freedesktop/ScreenSaver", &saver));
    REQUIRE(bus.registerService("org.freedesktop.ScreenSaver"));

    const Window ui(sceneAt("attention/query"));
    ui.press(Qt::Key_F5);
    REQUIRE(QTest::qWaitFor([&] { return !saver.calls().isEmpty(); }, 60'000));
    pressInHall(ui, Qt::Key_PageDown);
    CHECK(saver.calls().join(';') == "org.freedesktop.ScreenSaver Inhibit ss attnlab");
    pressInHall(ui, Qt::Key_Escape);
    REQUIRE(QTest::qWaitFor([&] { return saver.calls().size() == 2; }, 60'000));
    CHECK(saver.calls().last() == "org.freedesktop.ScreenSaver UnInhibit u 77");
}

} // namespace attnlab::test
