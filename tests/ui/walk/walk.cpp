#include "tests/ui/walk/walk.h"

#include "tests/ui/walk/freshness.h"
#include "tests/ui/walk/hand.h"
#include "tests/ui/walk/heap.h"
#include "tests/ui/walk/watchdog.h"
#include "ui/library/models.h"
#include "ui/window/present/presentation.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QElapsedTimer>
#include <QPixmapCache>

#include <iostream>
#include <mutex>

namespace attnlab::test {
namespace {

std::mutex warningMutex;
QString firstWarning;

void keepWarning(QtMsgType type, const QMessageLogContext&, const QString& message) {
    const std::scoped_lock lock(warningMutex);
    // What the offscreen platform says of all that it can't do.
    const bool harmless = message.startsWith("This plugin does not support");
    if (type == QtFatalMsg)
        std::cerr << message << '\n';
    if (type != QtDebugMsg && type != QtInfoMsg && !harmless && firstWarning.isEmpty())
        firstWarning = message;
}

/// Each turn is a timer's event, so that the walk goes on inside the event loop of any menu or dialog.
class Walker : public QObject {
public:
    explicit Walker(const WalkOptions& options)
        : options_(options), watchdog_(options.seed, options.patienceSeconds), ui_(home()),
          hand_(ui_, [this](const QString& kind, const QString& details) { record(kind, details); }) {
        ui_.window.resize(homeSize);
        connect(&ui_.workspace, &Workspace::failed, this, &Walker::judgeRefusal);
    }

    WalkReport run() {
        // Or a model that a short walk first meets near its end would count as growth.
        for (const BundledModel& model : bundledModels())
            models_.push_back(openModel(model.name()));
        QElapsedTimer clock;
        clock.start();
        schedule(0);
        loop_.exec();
        if (const qint64 growth = growthOf(report_.heapBytes); growth > options_.allowedGrowth)
            fail(QString("Memory grows: by %1 kB.").arg(growth >> 10));
        report_.seconds = clock.elapsed() / 1000;
        return report_;
    }

private:
    enum class Next { Act, Settle, ComparePicture, GoHome, Measure };

    static constexpr QSize homeSize{900, 560};

    static Scene home() {
        Scene scene = sceneAt(courseStepIds().first());
        scene.model = "zh-en-transformer";
        return scene;
    }

    void schedule(int milliseconds) { QTimer::singleShot(milliseconds, this, &Walker::turn); }

    void turn() {
        if (const std::scoped_lock lock(warningMutex); !firstWarning.isEmpty())
            fail("Qt warns: " + std::exchange(firstWarning, {}));
        if (faults_ >= options_.mostFaults)
            next_ = Next::GoHome;
        const bool waiting = next_ != Next::Act && next_ != Next::GoHome && ui_.workspace.isBusy();
        // Before the turn, which may not return until later turns have closed what it opens.
        schedule(waiting ? 4 : next_ == Next::ComparePicture ? 120 : 1);
        if (waiting)
            return;
        switch (next_) {
        case Next::Act:
            return act();
        case Next::Settle:
            return compareSlide();
        case Next::ComparePicture:
            return comparePicture();
        case Next::GoHome:
            return goHome();
        case Next::Measure:
            return measure();
        }
    }

    void act() {
        const int measurements = options_.actions < 5000 ? 6 : 30;
        if (done_ >= (report_.heapBytes.size() + 1) * options_.actions / measurements) {
            next_ = Next::GoHome;
            return;
        }
        if (options_.sabotage)
            options_.sabotage(ui_);
        // Without a window manager, nothing gives the keys back when a dialog closes.
        if (!QApplication::activeModalWidget() && !QApplication::activePopupWidget())
            QApplication::setActiveWindow(&hand_.front());
        // Each turn has dice of its own, so that a change in timing doesn't shift all that follow.
        const quint32 seeds[] = {options_.seed, ++turns_};
        QRandomGenerator random(seeds);
        if (random.bounded(100) < 25)
            next_ = Next::Settle;
        comparing_ = random.bounded(100);
        hand_.act(random);
    }

    void record(const QString& kind, const QString& details) {
        if (!kind.isEmpty()) {
            ++report_.actions[kind];
            report_.whileBusy += ui_.workspace.isBusy() ? 1 : 0;
            ++done_;
        }
        watchdog_.note(QString("%1 [%2] %3: ").arg(done_).arg(ui_.scene().step, kind) + details);
    }

    void judgeRefusal(const QString& message) {
        static const QRegularExpression particulars(R"(“.*”|[^ ]*/[^ ]*|[0-9]+)");
        // The window offers only the heads and layers that there are.
        static const QRegularExpression badAddress("^There is no (head|layer|stage) ");
        if (message.contains(badAddress) ||
            message.startsWith(i18n("Something unexpected went wrong: %1", QString())) ||
            message == i18n("There is not enough memory for this."))
            fail("An internal error is shown: " + message);
        else if (language() == Language::English)
            ++report_.refusals[QString(message).replace(particulars, "…").left(110)];
    }

    void compareSlide() {
        next_ = Next::Act;
        if (comparing_ >= 50)
            return;
        ++report_.slidesCompared;
        fresh_ = freshSlide(ui_.workspace);
        if (const QString stale = staleParts(ui_.workspace, hand_.front(), fresh_); !stale.isEmpty())
            return fail("A stale figure is shown: " + stale);
        compared_ = ui_.workspace.slide();
        looks_ = 0;
        if (fresh_ && comparing_ < 4)
            next_ = Next::ComparePicture;
    }

    /// Looks again and again, since the figure may still be gliding.
    void comparePicture() {
        constexpr int mostLooks = 25;
        const bool movedOn = compared_ != ui_.workspace.slide();
        if (movedOn || paintsJust(*hand_.front().findChild<FigureView*>("figure"), fresh_->figure)) {
            report_.picturesCompared += movedOn ? 0 : 1;
            next_ = Next::Act;
        } else if (++looks_ == mostLooks) {
            next_ = Next::Act;
            fail("A stale figure is shown: its pixels");
        }
    }

    /// One step a turn towards the state in which memory is measured.
    void goHome() {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->close();
        } else if (Presentation* presentation = ui_.window.presentation()) {
            presentation->audience().close();
        } else if (faults_ >= options_.mostFaults) {
            loop_.quit();
        } else {
            ui_.workspace.show(home());
            ui_.window.lectureDocument().resume({}, {}, {}); // This empties the history too.
            ui_.window.resize(homeSize);
            next_ = Next::Measure;
        }
    }

    void measure() {
        fresh_.reset();
        compared_.reset();
        QApplication::clipboard()->clear();
        QPixmapCache::clear();
        // More runs than are remembered, so that the same ones are remembered at every measurement.
        constexpr int runs = 50;
        const ModelPtr tiny = openModel("tests/fixtures/families/bert");
        for (int run = 0; run < runs; ++run)
            Page(home(), {}, {}, {}).run(tiny, {.text = "a " + std::to_string(run)});
        report_.heapBytes << liveHeapBytes();
        watchdog_.note(QString("heap: %1 kB").arg(report_.heapBytes.last() >> 10));
        if (options_.actions >= 2000)
            std::cerr << done_ << " actions, heap " << (report_.heapBytes.last() >> 10) << " kB\n";
        next_ = Next::Act;
        if (done_ >= options_.actions)
            loop_.quit();
    }

    void fail(const QString& fault) {
        if (++faults_ > options_.mostFaults)
            return;
        report_.fault += fault + '\n' + watchdog_.journal();
        if (options_.mostFaults > 1)
            std::cerr << fault << '\n' << watchdog_.journal();
    }

    WalkOptions options_;
    WalkReport report_;
    Watchdog watchdog_;
    Window ui_;
    Hand hand_;
    QEventLoop loop_;
    Next next_ = Next::Act;
    quint32 turns_ = 0;
    int done_ = 0;
    int faults_ = 0;
    int comparing_ = 0; ///< Out of 100: the lower, the closer the next look at the figure.
    int looks_ = 0;
    std::optional<Slide> fresh_;
    SlidePtr compared_;
    std::vector<ModelPtr> models_;
};

QString listOf(const QMap<QString, int>& counts) {
    QString text;
    for (auto entry = counts.begin(); entry != counts.end(); ++entry)
        text += QString::number(entry.value()).rightJustified(7) + "  " + entry.key() + '\n';
    return text;
}

} // namespace

QString WalkReport::summary() const {
    QStringList megabytes;
    for (const qint64 bytes : heapBytes)
        megabytes << QString::number(static_cast<double>(bytes) / (1 << 20), 'f', 1);
    return "Actions:\n" + listOf(actions) + "Errors shown in English:\n" + listOf(refusals) +
           QString("%1 actions came while a job ran. %2 slides and %3 pictures were compared, in %4 s.\n")
               .arg(whileBusy)
               .arg(slidesCompared)
               .arg(picturesCompared)
               .arg(seconds) +
           "Live heap in MiB: " + megabytes.join(' ') + '\n';
}

WalkReport walk(const WalkOptions& options) {
    const InLanguage english(Language::English);
    const QtMessageHandler earlier = qInstallMessageHandler(keepWarning);
    const auto restore = qScopeGuard([earlier] { qInstallMessageHandler(earlier); });
    return Walker(options).run();
}

} // namespace attnlab::test
