#include "ui/window/present/presentation.h"

#include "ui/window/places.h"
#include "ui/window/present/sheets.h"
#include "ui/window/step_keys.h"

#include <QAction>
#include <QGuiApplication>
#include <QScreen>
#include <QSettings>

namespace attnlab {
namespace {

constexpr const char* lecturersScreenKey = "presenting/lecturersScreen";

/// The same connector has another projector in the next hall.
QString idOfScreen(const QScreen& screen) {
    return QStringList{screen.name(), screen.manufacturer(), screen.model(), screen.serialNumber()}.join('/');
}

QAction* withButton(QAction* action, const QString& label) {
    action->setProperty("button", label);
    return action;
}

void showAsOnWhile(QAction* action, Slideshow& slideshow, const std::function<bool()>& isOn) {
    action->setCheckable(true);
    QObject::connect(&slideshow, &Slideshow::changed, action, [action, isOn] { action->setChecked(isOn()); });
}

} // namespace

Presentation::Presentation(Workspace& workspace)
    : slideshow_(workspace), screens_(QGuiApplication::screens()), actions_(makeActions()),
      audience_(slideshow_, actions_), console_(slideshow_, actions_) {
    for (SlideshowWindow* window : std::initializer_list<SlideshowWindow*>{&audience_, &console_}) {
        window->addActions(actions_);
        connect(window, &SlideshowWindow::leaveRequested, this, &Presentation::leaveRequested);
    }
    connect(&slideshow_, &Slideshow::remarked, this,
            [this](const QString& text) { lecturersWindow().remark(text); });
    for (QScreen* screen : screens_)
        followScreen(screen);
    connect(qApp, &QGuiApplication::screenAdded, this, [this](QScreen* screen) {
        screens_ << screen;
        followScreen(screen);
        rearrange();
    });
    connect(qApp, &QGuiApplication::screenRemoved, this, [this](QScreen* screen) {
        screens_.removeAll(screen);
        rearrange();
    });
    arrange();
    if (!console_.isVisible())
        audience_.remark(i18n("Press ? for the keys. The controls are at the bottom edge."));
}

SlideshowWindow& Presentation::lecturersWindow() {
    return console_.isVisible() ? static_cast<SlideshowWindow&>(console_) : audience_;
}

QList<ScreenPlace> Presentation::screenPlaces() const {
    QList<ScreenPlace> places;
    for (const QScreen* screen : screens_)
        places << ScreenPlace{idOfScreen(*screen), screen->geometry()};
    return places;
}

void Presentation::followScreen(QScreen* screen) {
    connect(screen, &QScreen::geometryChanged, this, &Presentation::rearrange, Qt::UniqueConnection);
}

void Presentation::rearrange() {
    // The notes go at once. Qt is still moving windows about, so those are arranged afterwards.
    console_.hide();
    QTimer::singleShot(0, this, &Presentation::arrange);
}

void Presentation::swapScreens() {
    const QList<ScreenPlace> places = screenPlaces();
    const QString other = places.value(seatingFor(places, lecturersScreen_).audience).id;
    if (!seatingFor(places, other).console)
        return;
    lecturersScreen_ = other;
    QSettings().setValue(lecturersScreenKey, other);
    console_.hide();
    arrange();
}

void Presentation::arrange() {
    if (screens_.isEmpty())
        return;
    const QList<ScreenPlace> places = screenPlaces();
    if (lecturersScreen_.isEmpty() && places.size() > 1)
        lecturersScreen_ = lecturersScreenAmong(places, QSettings().value(lecturersScreenKey).toString());
    const ScreenSeating seating = seatingFor(places, lecturersScreen_);
    findChild<QAction*>("swap")->setEnabled(seating.console.has_value());
    findChild<QAction*>("showNotes")->setEnabled(!seating.console);
    const QSizeF projector = places[seating.audience].area.size();
    slideshow_.workspace().setPageSize(projector.width() < 1.5 * projector.height() ? squarerSlideSize
                                                                                    : slideSize);
    audience_.setAlone(!seating.console);
    audience_.showOn(*screens_[seating.audience]);
    if (seating.console) {
        QRegion seenByOthers;
        for (int other = 0; other < places.size(); ++other)
            if (other != seating.console)
                seenByOthers += places[other].area;
        console_.keepOutOf(seenByOthers);
        console_.showOn(*screens_[*seating.console]);
    }
    lecturersWindow().activateWindow();
    lecturersWindow().returnToFigure();
}

QAction* Presentation::addKey(const char* name, const QString& text, const QStringList& keys,
                              const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcuts(QList<QKeySequence>(keys.begin(), keys.end()));
    connect(action, &QAction::triggered, this, act);
    return action;
}

QList<QAction*> Presentation::makeActions() {
    addStepKeys();
    addDetourKeys();
    addToolKeys();
    addWindowKeys();
    return findChildren<QAction*>();
}

void Presentation::addStepKeys() {
    Workspace& workspace = slideshow_.workspace();
    const auto step = [this](int direction) {
        // So that a clicker's “.” blanks the screen next, and doesn't end up in a sentence.
        lecturersWindow().returnToFigure();
        slideshow_.step(direction);
    };
    addKey("stepOn", i18n("Next"), {"PgDown"}, [step] { step(1); });
    addKey("stepBack", i18n("Back"), {"PgUp"}, [step] { step(-1); });
    const auto skip = [this](int direction) {
        lecturersWindow().returnToFigure();
        slideshow_.step(direction, true);
    };
    addKey("skipOn", i18n("Skip to the next step"), {"Ctrl+PgDown"}, [skip] { skip(1); });
    addKey("skipBack", i18n("Skip to the previous step"), {"Ctrl+PgUp"}, [skip] { skip(-1); });
    addKey("first", i18n("First slide"), {"Home"}, [this] { slideshow_.jumpTo(0); });
    addKey("last", i18n("Last slide"), {"End"},
           [this] { slideshow_.jumpTo(slideshow_.programme().size() - 1); });
    addKey("type", i18n("Type a sentence"), {"T", "Ctrl+L"}, [this] { lecturersWindow().focusSentence(); });
    addKey("playStep", i18n("Play this step"), {"Ctrl+Return"},
           [&] { workspace.setPlaying(!workspace.isPlaying()); });
    addKey("resetStep", i18n("Reset"), {"Ctrl+R"}, [&] { workspace.reset(); });
    addKey("undo", i18n("Undo"), {"Ctrl+Z"}, [this, &workspace] {
        workspace.canUndo() ? workspace.undo()
                            : lecturersWindow().remark(i18n("Nothing to undo on this slide"));
    });
    const auto overview = [this] {
        SlideshowWindow& window = lecturersWindow();
        window.toggleSheet(makeOverview(slideshow_, [&window] { window.returnToFigure(); }));
    };
    withButton(addKey("overview", i18n("Overview of the slides"), {"O"}, overview), i18n("Overview"));
}

void Presentation::addDetourKeys() {
    const auto detours = [this] {
        SlideshowWindow& window = lecturersWindow();
        window.toggleSheet(makeDetours(slideshow_, [&window] { window.returnToFigure(); }));
    };
    withButton(addKey("detours", i18n("Go elsewhere"), {"G"}, detours), i18n("Go to…"));
    for (int number = 0; const Place& place : places())
        addKey("place", place.title, {"Ctrl+" + asText(++number)}, [this, place] {
            lecturersWindow().returnToFigure();
            slideshow_.workspace().goToPlace(place.firstStep);
        });
    addKey("backToLecture", i18n("Back to the lecture"), {"L"}, [this] {
        lecturersWindow().returnToFigure();
        slideshow_.returnToLecture();
    });
}

void Presentation::addToolKeys() {
    QAction* blank =
        addKey("blank", i18n("Black screen"), {"B", "."}, [this] { slideshow_.toggleBlank(Qt::black); });
    showAsOnWhile(withButton(blank, i18n("Blank")), slideshow_,
                  [this] { return slideshow_.blank().isValid(); });
    addKey("white", i18n("White screen"), {"W"}, [this] { slideshow_.toggleBlank(Qt::white); });
    const auto addTool = [this](const char* name, const QString& text, const char* key,
                                Slideshow::Tool tool) {
        QAction* action = addKey(name, text, {key}, [this, tool] { slideshow_.toggleTool(tool); });
        showAsOnWhile(withButton(action, text), slideshow_,
                      [this, tool] { return slideshow_.tool() == tool; });
    };
    addTool("spotlight", i18n("Spotlight"), "S", Slideshow::Tool::Spotlight);
    addTool("pen", i18n("Pen"), "P", Slideshow::Tool::Pen);
    withButton(addKey("erase", i18n("Erase the pen’s strokes"), {"E"}, [this] { slideshow_.erase(); }),
               i18n("Erase"));
    withButton(addKey("smaller", i18n("Smaller text"), {"-"}, [this] { slideshow_.changeTextSize(-1); }),
               "A−");
    withButton(addKey("larger", i18n("Larger text"), {"+", "="}, [this] { slideshow_.changeTextSize(1); }),
               "A+");
    addKey("zoomIn", i18n("Zoom into the heatmap"), {"Ctrl++", "Ctrl+="},
           [this] { zoomFigure(slideshow_.workspace(), 2); });
    addKey("zoomOut", i18n("Zoom out of the heatmap"), {"Ctrl+-"},
           [this] { zoomFigure(slideshow_.workspace(), -2); });
    addKey("usualSize", i18n("Text of the usual size"), {"0"}, [this] { slideshow_.changeTextSize(0); });
    QAction* play = addKey("autoPlay", i18n("Auto-play"), {"A"}, [this] { slideshow_.toggleAutoPlay(); });
    showAsOnWhile(withButton(play, play->text()), slideshow_, [this] { return slideshow_.isAutoPlaying(); });
    withButton(addKey("slower", i18n("Auto-play slower"), {"["}, [this] { slideshow_.changeSpeed(-1); }),
               "«");
    withButton(addKey("faster", i18n("Auto-play faster"), {"]"}, [this] { slideshow_.changeSpeed(1); }), "»");
}

void Presentation::addWindowKeys() {
    addKey("keepControls", i18n("Show or hide the controls"), {"C"}, [this] { audience_.toggleControls(); });
    withButton(
        addKey("showNotes", i18n("Show or hide the notes"), {"N"}, [this] { audience_.toggleNotes(); }),
        i18n("Notes"));
    withButton(addKey("swap", i18n("Swap the screens"), {"X"}, [this] { swapScreens(); }),
               i18n("Swap screens"));
    const auto keys = [this] { lecturersWindow().toggleSheet(makeKeySheet(actions_)); };
    withButton(addKey("keys", i18n("This list of keys"), {"?", "F1"}, keys), "?");
    // Esc is the windows' own, since a field or a sheet that is open must get it first.
    withButton(addKey("leave", i18n("Leave full screen"), {}, [this] { emit leaveRequested(); }),
               i18n("Leave"));
}

} // namespace attnlab
