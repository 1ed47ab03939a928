#include "tests/bench/timed_application.h"
#include "ui/library/choices.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/main_window.h"

#include <QTest>

namespace attnlab::bench {

/// MODEL TEXT. In the real window, from an edit of the text to the first frame of Explore's new heatmap.
QJsonObject timeAppending(const QStringList& arguments) {
    Scene scene = defaultScene();
    scene.step = "explore/heatmap";
    scene.setModel(arguments.value(0));
    scene.setText(arguments.value(1));
    Workspace workspace(scene);
    MainWindow window(workspace);
    QString failure;
    QObject::connect(&workspace, &Workspace::failed, &window,
                     [&](const QString& message) { failure = message; });
    window.setGeometry(0, 0, 1920, 1080);
    window.show();

    const auto timeUntilShown = [&](const QString& text) {
        QElapsedTimer timer;
        timer.start();
        workspace.apply([&](Scene& edited) { edited.setText(text); });
        while (workspace.isBusy())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        TimedApplication::frames.clear();
        window.findChild<FigureView*>("figure")->update();
        while (TimedApplication::frames.isEmpty())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        const double milliseconds = millisecondsOf(timer);
        if (!failure.isEmpty())
            throw std::runtime_error(failure.toStdString());
        QTest::qWait(450); // The text field waits so long for the next key.
        return milliseconds;
    };

    timeUntilShown(scene.text);
    QJsonArray fresh, added, changed;
    // No text comes twice, since runs are remembered.
    for (const char* start : {"A", "One", "This", "That", "My"}) {
        QString text = start + scene.text.mid(scene.text.indexOf(' '));
        fresh << timeUntilShown(text);
        for (const char* word : {" and", " then", " it"})
            added << timeUntilShown(text += word);
        changed << timeUntilShown(text.left(text.lastIndexOf(' ')) + " she");
    }
    return {{"fresh", fresh}, {"added", added}, {"changed", changed}};
}

} // namespace attnlab::bench
