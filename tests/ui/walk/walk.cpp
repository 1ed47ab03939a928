#include "tests/ui/walk/walk.h"

#include "tests/ui/walk/freshness.h"
#include "tests/ui/walk/hand.h"
#include "tests/ui/walk/heap.h"
#include "tests/ui/walk/home.h"
#include "tests/ui/walk/pages.h"
#include "tests/ui/walk/stepped_clock.h"
#include "tests/ui/walk/watchdog.h"
#include "ui/figures/transition.h"
#include "ui/window/lecture/autosave.h"
#include "ui/window/present/presentation.h"

#include <QApplication>
#include <QDialog>
#include <QElapsedTimer>
#include <QStandardPaths>

#include <iostream>
#include <mutex>

namespace attnlab::test {
namespace {

std::mutex warningMutex;
QString firstWarning;

void keepWarning(QtMsgType type, const QMessageLogContext&, const QString& message) {
    const std::scoped_lock lock(warningMutex);
    // What the offscreen platform says of all that it can't do, and Qt of each font that lacks a script.
    const bool harmless =
        message.startsWith("This plugin does not support") || message.contains("OpenType support missing");
    if (type == QtFatalMsg)
        std::cerr << message << '\n';
    if (type != QtDebugMsg && type != QtInfoMsg && !harmless && firstWarning.isEmpty())
        firstWarning = message;
}

/// Each turn is a timer's event, so that the walk goes on inside the event loop of any menu or dialog.
class Walker : public QObject {
public:
    explicit Walker(const WalkOptions& options)
        : options_(options), watchdog_(options.seed, options.patienceSeconds), ui_(Home::scene()),
          hand_(ui_, [this](const QString& kind, const QString& details) { record(kind, details); }) {
        connect(&ui_.workspace, &Workspace::failed, this, &Walker::judgeRefusal);
    }

    WalkReport run() {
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

    void schedule(int milliseconds) { QTimer::singleShot(milliseconds, this, &Walker::turn); }

    void turn() {
        if (const std::scoped_lock lock(warningMutex); !firstWarning.isEmpty())
            fail("Qt warns: " + std::exchange(firstWarning, {}));
        if (faults_ >= options_.mostFaults)
            next_ = Next::GoHome;
        if (next_ == Next::Settle && isTiredOfWaiting())
            next_ = Next::Act;
        const bool waiting = next_ != Next::Act && next_ != Next::GoHome && ui_.workspace.isBusy();
        // Before the turn, which may not return until later turns have closed what it opens.
        schedule(waiting || next_ == Next::Measure ? 4 : 1);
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

    /// Every step and page is seen through once. After that the user walks away from a long job, such as a
    /// training.
    bool isTiredOfWaiting() const {
        constexpr int usualPatience = 400;
        return ui_.workspace.isBusy() && !seekingNewPage_ && report_.steps.contains(ui_.scene().step) &&
               sinceAction_.hasExpired(usualPatience);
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
            activateAtOnce(hand_.activeWindow());
        animations_.advanceBy(transitionMilliseconds * 2 / 5);
        // Painting takes a fifth of the time, and mostly repeats itself.
        constexpr int stretch = 40;
        ui_.window.setUpdatesEnabled(done_ / stretch % 2 == 0);
        sinceAction_.start();
        // Each turn has dice of its own, so that a change in timing doesn't shift all that follow.
        const quint32 seeds[] = {options_.seed, ++turns_};
        QRandomGenerator random(seeds);
        seekingNewPage_ = hand_.isOnItsWay() && !report_.pages.contains(hand_.destination());
        if (random.bounded(100) < 25 || seekingNewPage_)
            next_ = Next::Settle;
        comparing_ = random.bounded(100);
        hand_.act(random);
    }

    void record(const QString& kind, const QString& details) {
        if (!kind.isEmpty()) {
            ++report_.actions[kind];
            report_.whileBusy += ui_.workspace.isBusy() ? 1 : 0;
            for (const QString& page : pagesShownIn(ui_))
                ++report_.pages[page];
            report_.steps << ui_.slide().scene.step;
            ++done_;
        }
        watchdog_.note(QString("%1 [%2] %3: ").arg(done_).arg(ui_.scene().step, kind) + details);
    }

    void judgeRefusal(const QString& message) {
        static const QRegularExpression particulars(R"(“.*”|[^ ]*/[^ ]*|[0-9]+)");
        // The window offers only the heads and layers that there are. The heatmap may keep the last model's
        // stage: it then asks for another, and so does its export.
        static const QRegularExpression badAddress("^There is no (head|layer|stage) (?!.*Choose another)");
        if (message.contains(badAddress) ||
            message.startsWith(i18n("Something unexpected went wrong: %1", QString())) ||
            message == i18n("There is not enough memory for this."))
            fail("An internal error is shown: " + message);
        else if (language() == Language::English)
            ++report_.refusals[QString(message).replace(particulars, "…").left(110)];
    }

    void compareSlide() {
        next_ = Next::Act;
        if (comparing_ >= 50 || ui_.workspace.progress())
            return;
        ++report_.slidesCompared;
        fresh_ = freshSlide(ui_.workspace);
        if (const QString stale = staleParts(ui_.workspace, hand_.front(), fresh_); !stale.isEmpty())
            return fail("A stale figure is shown: " + stale);
        compared_ = ui_.workspace.slide();
        if (fresh_ && comparing_ < 8 && hand_.front().updatesEnabled())
            next_ = Next::ComparePicture;
    }

    void comparePicture() {
        if (!animations_.runOut())
            return;
        next_ = Next::Act;
        if (compared_ != ui_.workspace.slide())
            return;
        ++report_.picturesCompared;
        if (!paintsJust(*hand_.front().findChild<FigureView*>("figure"), fresh_->figure))
            fail("A stale figure is shown: its pixels");
    }

    /// One step a turn towards the state in which memory is measured.
    void goHome() {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->close();
        } else if (&hand_.activeWindow() != &hand_.front()) {
            hand_.activeWindow().close();
        } else if (Presentation* presentation = ui_.window.presentation()) {
            presentation->audience().close();
        } else if (faults_ >= options_.mostFaults) {
            loop_.quit();
        } else {
            home_.enter();
            next_ = Next::Measure;
        }
    }

    void measure() {
        fresh_.reset();
        compared_.reset();
        if (!animations_.runOut())
            return;
        report_.libraryBytes << Home::emptyCaches();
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
    SteppedClock animations_;
    Shelf shelf_;
    Window ui_;
    Autosave autosave_{shelf_, ui_.workspace, ui_.window};
    Home home_{ui_};
    Hand hand_;
    QElapsedTimer sinceAction_;
    QEventLoop loop_;
    Next next_ = Next::Act;
    quint32 turns_ = 0;
    int done_ = 0;
    int faults_ = 0;
    bool seekingNewPage_ = false;
    int comparing_ = 0; ///< Out of 100: the lower, the closer the next look at the figure.
    std::optional<Slide> fresh_;
    SlidePtr compared_;
};

} // namespace

WalkReport walk(const WalkOptions& options) {
    const InLanguage english(Language::English);
    const QtMessageHandler earlier = qInstallMessageHandler(keepWarning);
    const auto restore = qScopeGuard([earlier] {
        qInstallMessageHandler(earlier);
        QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively();
    });
    return Walker(options).run();
}

} // namespace attnlab::test
