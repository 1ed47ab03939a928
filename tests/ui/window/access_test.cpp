#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/window/access/spots.h"
#include "ui/window/models/model_chooser.h"
#include "ui/window/present/presentation.h"

#include <QAccessible>
#include <QApplication>
#include <QDialog>
#include <QLibrary>
#include <QMenuBar>
#include <QTreeWidget>

namespace attnlab::test {
namespace {

Scene exploring(const QString& view, const QString& text = "我喜欢吃洋葱。") {
    Scene scene = sceneAt("explore/" + view, text);
    scene.model = "zh-en-transformer";
    return scene;
}

QList<QWidget*> controlsOf(const QWidget& window) {
    QList<QWidget*> widgets = window.findChildren<QWidget*>();
    widgets.removeIf([&](const QWidget* widget) {
        const bool isControl = widget->focusPolicy() & Qt::TabFocus || widget->inherits("QAbstractButton");
        return !widget->isVisible() || widget->window() != &window || !isControl || widget->focusProxy();
    });
    return widgets;
}

/// A combo box is named by its choice, so a screen reader goes by its label.
QString spokenName(QWidget* widget) {
    QAccessibleInterface* control = QAccessible::queryAccessibleInterface(widget);
    if (!widget->inherits("QComboBox"))
        return control->text(QAccessible::Name);
    const auto labels = control->relations(QAccessible::Label);
    return labels.isEmpty() ? QString() : labels.first().first->text(QAccessible::Name);
}

QList<QWidget*> tabStopsOf(QWidget& window) {
    QList<QWidget*> stops;
    for (;;) {
        QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, Qt::Key_Tab);
        if (stops.contains(window.focusWidget()))
            return stops;
        stops << window.focusWidget();
    }
}

void checkControlsOf(QWidget& window) {
    static const QRegularExpression letter(R"(\p{L})");
    activateAtOnce(window);
    const QList<QWidget*> stops = tabStopsOf(window);
    CHECK(!stops.isEmpty());
    for (QWidget* widget : controlsOf(window)) {
        INFO(window.windowTitle() << ": " << widget->metaObject()->className() << ' '
                                  << widget->objectName());
        CHECK((spokenName(widget).contains(letter) || widget->objectName() == "spot"));
        CHECK(!spokenName(widget).isEmpty());
        CHECK((stops.contains(widget) || !widget->isEnabled()));
    }
}

void checkDialogAfter(const std::function<void()>& open) {
    bool checked = false;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            checkControlsOf(*dialog);
            dialog->reject();
            checked = true;
        }
    });
    poll.start(5);
    open();
    REQUIRE(QTest::qWaitFor([&] { return checked; }, 60'000));
}

/// Moves the keyboard's cursor on until it is on a part that `wanted` accepts.
void chooseSpot(const Window& ui, const QString& view, const std::function<bool(const Spot&)>& wanted) {
    auto* figure = ui.find<FigureView>(view);
    auto* cursor = figure->findChild<QWidget*>("spot");
    for (int presses = 0; !cursor->hasFocus(); ++presses) {
        REQUIRE(presses < 60);
        ui.press(Qt::Key_Tab);
    }
    const QList<Spot> spots = spotsOf(figure->figure(), view == "figure");
    const auto target = std::ranges::find_if(spots, wanted);
    REQUIRE(target != spots.end());
    const QRectF place(figure->toWidget(target->area.topLeft()),
                       figure->toWidget(target->area.bottomRight()));
    for (int presses = 0; cursor->geometry() != grown(place, 4).toAlignedRect(); ++presses) {
        REQUIRE(presses < spots.size());
        ui.press(Qt::Key_Right);
    }
}

/// Qt tells nothing until a screen reader attaches, and has no public way to pretend that one has.
bool pretendScreenReader(bool attached) {
    QLibrary gui("Qt6Gui", 6);
    const QFunctionPointer bridge = gui.resolve("_ZNK20QPlatformIntegration13accessibilityEv");
    const QFunctionPointer setActive = gui.resolve("_ZN22QPlatformAccessibility9setActiveEb");
    if (bridge && setActive)
        reinterpret_cast<void (*)(void*, bool)>(setActive)(
            reinterpret_cast<void* (*)(void*)>(bridge)(nullptr), attached);
    return QAccessible::isActive();
}

QStringList heard;

void listen(QAccessibleEvent* event) {
    if (event->type() == QAccessible::DescriptionChanged && event->object()->objectName() == "figure")
        heard << event->accessibleInterface()->text(QAccessible::Description);
    if (event->type() == QAccessible::Alert)
        heard << event->accessibleInterface()->text(QAccessible::Name);
}

double contrastOf(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double x) {
            return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF()) + 0.05;
    };
    return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

} // namespace

TEST_CASE("every control has a name and is a tab stop, in every place and dialog", "[access]") {
    const InLanguage spoken(GENERATE(Language::English, Language::Chinese));
    Window ui(exploring("compare"));
    ui.press(Qt::Key_M, Qt::ControlModifier);
    ui.press(Qt::Key_F2);
    ui.workspace.apply(setControl("counterpart", 2));
    for (const QString step : {"explore/compare", "explore/stages", "attention/context", "embeddings/map",
                               "positions/schemes", "sandbox/attention"}) {
        ui.workspace.apply([&](Scene& scene) { scene.setStep(step); });
        ui.settle();
        ui.press(Qt::Key_Down, Qt::ShiftModifier);
        INFO(step);
        REQUIRE(ui.message().isEmpty());
        checkControlsOf(ui.window);
        ui.find("figure")->setFocus();
    }
    for (const char* keys : {"Ctrl+E", "Ctrl+Shift+D", "F1", "Ctrl+N"}) {
        activateAtOnce(ui.window);
        checkDialogAfter([&] { QTest::keySequence(&ui.window, QKeySequence(keys)); });
    }
    checkDialogAfter([&] { openPretrainedModel(ui.workspace, &ui.window); });
    ui.window.present();
    Presentation& presentation = *ui.window.presentation();
    presentation.audience().toggleControls();
    checkControlsOf(presentation.audience());
    presentation.console().show();
    checkControlsOf(presentation.console());
}

TEST_CASE("Tab goes from the top bar through the sidebar and figure to the controls, with a ring",
          "[access]") {
    Window ui(sceneAt("attention/context"));
    ui.find("lessons")->setFocus();
    const QList<QWidget*> stops = tabStopsOf(ui.window);
    qsizetype last = -1;
    for (const QString& name : QStringList{"sentence", "present", "lessonList", "figure", "back",
                                           ui.slide().controls[0].name, "explanation"}) {
        INFO(name);
        CHECK(stops.indexOf(ui.find(name)) > std::exchange(last, stops.indexOf(ui.find(name))));
    }
    const QPointer<QWidget> ring = ui.window.focusWidget()->findChildren<QWidget*>("focusRing").last();
    CHECK(ring->isVisible());
    ui.clickAt({5, 5});
    CHECK((!ring || !ring->isVisible()));
}

TEST_CASE("the arrows reach every part of a figure", "[access]") {
    for (const char* view : {"stages", "heads", "vectors"}) {
        const Slide slide = buildSlide(exploring(view), {.onScreen = true});
        const QList<Spot> spots = spotsOf(slide.figure, true);
        QSet<int> reached;
        for (int index = firstSpot(spots); !reached.contains(index);
             index = neighbouringSpot(spots, index, {1, 0}))
            reached << index;
        CHECK(reached.size() == spots.size());
    }
}

TEST_CASE("the keyboard pins a cell of any matrix, follows an operand and unpins", "[access]") {
    const Window ui(sceneAt("self-attention/softmax"));
    const Site site = ui.slide().figure.grids.back().origin.site;
    chooseSpot(ui, "figure", [&](const Spot& spot) { return spot.grid && spot.grid->origin.site == site; });
    ui.press(Qt::Key_Return);
    ui.press(Qt::Key_Right);
    REQUIRE(ui.scene().pin);
    CHECK(ui.scene().pin->cell == Cell{site, 0, 1});
    const QStringList before = textsOf(ui.slide().inspector);
    chooseSpot(ui, "inspector", [](const Spot& spot) { return spot.hotspot->tip.contains("comes from"); });
    ui.press(Qt::Key_Return);
    CHECK(textsOf(ui.slide().inspector) != before);
    ui.press(Qt::Key_Escape);
    ui.press(Qt::Key_Delete);
    CHECK(!ui.scene().pin);
}

TEST_CASE("the keyboard drags a score from where it is, and one Undo takes that back", "[access]") {
    const Window ui(sceneAt("attention/softmax"));
    const Scene before = ui.scene();
    chooseSpot(ui, "figure", [](const Spot& spot) { return spot.hotspot && spot.hotspot->drag; });
    ui.press(Qt::Key_Up, Qt::ShiftModifier);
    REQUIRE(ui.scene().controls.size() == 1);
    const double first = ui.scene().controls.begin()->toDouble();
    ui.press(Qt::Key_Down, Qt::ShiftModifier);
    CHECK(ui.scene().controls.begin()->toDouble() < first);
    ui.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(ui.scene() == before);
}

TEST_CASE("the keyboard edits a hand-made number", "[access]") {
    const Window ui(sceneAt("self-attention/projections"));
    chooseSpot(ui, "figure", [](const Spot& spot) { return spot.hotspot && spot.hotspot->type; });
    ui.press(Qt::Key_Return);
    ui.press(Qt::Key_7);
    ui.press(Qt::Key_Return);
    CHECK(ui.window.focusWidget()->objectName() == "spot");
    CHECK(ui.window.focusWidget()->accessibleName() == "7");
}

TEST_CASE("the keyboard zooms a large map", "[access]") {
    const Window ui(exploring("heatmap", "我喜欢吃洋葱，但是他不喜欢吃苹果，我们明天一起去学校看书。"));
    const int columns = ui.slide().figure.grids[0].columns.count;
    ui.press(Qt::Key_Equal, Qt::ControlModifier);
    CHECK(ui.slide().figure.grids[0].columns.count < columns);
    ui.press(Qt::Key_Minus, Qt::ControlModifier);
    CHECK(ui.slide().figure.grids[0].columns.count == columns);
}

TEST_CASE("a screen reader gets the title, the caption, the pinned cell and errors", "[access]") {
    Window ui(exploring("heatmap"));
    QAccessibleInterface* figure = QAccessible::queryAccessibleInterface(ui.find("figure"));
    CHECK(figure->role() == QAccessible::Graphic);
    CHECK(figure->text(QAccessible::Name) == ui.slide().title);
    CHECK(figure->text(QAccessible::Description) == ui.slide().caption);

    const auto earlier = QAccessible::installUpdateHandler(listen);
    const auto restore = qScopeGuard([earlier] {
        pretendScreenReader(false);
        QAccessible::installUpdateHandler(earlier);
    });
    REQUIRE(pretendScreenReader(true));
    ui.press(Qt::Key_Right);
    ui.press(Qt::Key_Right);
    const Cell cell = ui.scene().pin.value().cell;
    const Trace& trace = *ui.slide().traces[ui.scene().pin->source];
    REQUIRE(!heard.isEmpty());
    const QString sentence = heard.last().section('\n', 0, 0);
    CHECK(sentence.contains(labelOf(trace.keys(cell.site.kind)[cell.column])));
    CHECK(sentence.section(" = ", -1).toDouble() ==
          Approx(trace.row(cell.site, cell.row)[cell.column]).epsilon(1e-3));
    ui.typeSentence(QString(5000, u'我'));
    CHECK(heard.last() == ui.message());
}

TEST_CASE("F1 lists every shortcut, and no two are the same", "[access]") {
    const Window ui(sceneAt("attention/context"));
    ui.press(Qt::Key_F1);
    const auto* list = ui.window.findChild<QTreeWidget*>();
    REQUIRE(list);
    QSet<QKeySequence> used;
    for (const QAction* action : ui.window.menuBar()->findChildren<QAction*>()) {
        for (const QKeySequence& keys : action->shortcuts()) {
            INFO(keys.toString());
            CHECK(!used.contains(keys));
            used << keys;
            CHECK(!list->findItems(action->text(), Qt::MatchRecursive).isEmpty());
        }
    }
    CHECK(used.size() > 20);
}

TEST_CASE("the dark theme's text colours have a contrast of 4.5 or more", "[access]") {
    const Theme& theme = darkTheme();
    for (const QColor& ink : {theme.text, theme.muted, theme.query, theme.key, theme.value, theme.weight,
                              theme.changed, theme.negative, theme.positive})
        for (const QColor& ground : {theme.background, theme.panel, theme.tint(ink)})
            CHECK(contrastOf(ink, ground) >= 4.5);
}

} // namespace attnlab::test
