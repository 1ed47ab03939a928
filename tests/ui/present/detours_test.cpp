#include "tests/ui/support/lecturing.h"
#include "ui/window/present/presentation.h"

#include <QLabel>
#include <QListWidget>
#include <QTextBrowser>

namespace attnlab::test::detours {
namespace {

struct InHall : Lecturing {
    InHall() : Lecturing({sceneAt("attention/query"), sceneAt("explore/heatmap")}) {
        press(Qt::Key_F5, Qt::ShiftModifier);
    }

    template <class Widget>
    Widget* onScreen(const QString& name) const {
        auto* widget = window.presentation()->audience().findChild<Widget*>(name);
        REQUIRE(widget != nullptr);
        return widget;
    }

    /// What the overlay alone draws in a part of the page.
    bool hasInk(const QRectF& place) const {
        auto* overlay = onScreen<QWidget>("overlay");
        QImage image(overlay->size(), QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        overlay->render(&image, {}, {}, {});
        const auto* view = onScreen<FigureView>("figure");
        const QRect pixels =
            QRectF(view->toWidget(place.topLeft()), view->toWidget(place.bottomRight())).toRect();
        QImage blank(pixels.size(), image.format());
        blank.fill(Qt::transparent);
        return image.copy(pixels) != blank;
    }
    bool showsNumber() const {
        return hasInk({slide().figure.frame.bottomRight() - QPointF(38, 28), QSizeF(36, 20)});
    }
    bool showsEnd() const {
        return hasInk({slide().figure.frame.bottomRight() - QPointF(38, 50), QSizeF(36, 18)});
    }
};

} // namespace

TEST_CASE("The hall sees the slide's number, and that the last has been reached", "[present]") {
    const InHall ui;
    CHECK((ui.showsNumber() && !ui.showsEnd()));
    pressInHall(ui, Qt::Key_PageDown, Qt::ControlModifier);
    CHECK((ui.showsNumber() && ui.showsEnd()));
    pressInHall(ui, Qt::Key_PageDown);
    CHECK(ui.onScreen<QLabel>("remark")->text().contains("last slide"));
    CHECK(ui.workspace.position() == 1);
}

TEST_CASE("Explore, the Sandbox and any step are reached in full screen, and so is the way back",
          "[present]") {
    const InHall ui;
    pressInHall(ui, Qt::Key_2, Qt::ControlModifier);
    CHECK(ui.scene().chapter() == "explore");
    pressInHall(ui, Qt::Key_3, Qt::ControlModifier);
    CHECK(ui.scene().chapter() == "sandbox");
    pressInHall(ui, Qt::Key_L);
    CHECK(ui.workspace.position() == 0);

    pressInHall(ui, Qt::Key_G);
    CHECK(ui.onScreen<QWidget>("detourSheet")->findChild<QListWidget*>()->count() == courseStepIds().size());
    pressInHall(ui, Qt::Key_Right);
    pressInHall(ui, Qt::Key_Return);
    CHECK((ui.scene().step == "attention/scores" && !ui.workspace.position()));
    CHECK_FALSE(ui.showsNumber());
    pressInHall(ui, Qt::Key_L);
    CHECK((ui.scene().step == "attention/query" && ui.workspace.position() == 0));
    CHECK_FALSE(ui.window.isWindowModified());
}

TEST_CASE("On one screen, N shows the notes of each slide until it is pressed again", "[present]") {
    const InHall ui;
    const auto* notes = ui.onScreen<QTextBrowser>("notes");
    CHECK_FALSE(notes->isVisible());
    pressInHall(ui, Qt::Key_N);
    REQUIRE_FALSE(ui.slide().notes.isEmpty());
    CHECK((notes->isVisible() && notes->toPlainText() == ui.slide().notes));
    pressInHall(ui, Qt::Key_PageDown, Qt::ControlModifier);
    CHECK((notes->isVisible() && notes->toPlainText().isEmpty()));
    pressInHall(ui, Qt::Key_N);
    CHECK_FALSE(notes->isVisible());
}

} // namespace attnlab::test::detours
