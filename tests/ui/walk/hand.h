#pragma once

#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"

#include <QRandomGenerator>

class QFileDialog;

namespace attnlab::test {

/// A restless user. It only sends input events to what is in front, and never waits.
class Hand {
public:
    /// `say` is told each action's kind and details just before it is done.
    Hand(Window& ui, std::function<void(const QString& kind, const QString& details)> say);

    /// Does one thing. If that opens a menu or dialog, it may return only after other calls have closed it.
    void act(QRandomGenerator random);
    /// The main window, or one of the presentation's.
    QWidget& front();
    /// The manual, if that is open, and else front().
    QWidget& activeWindow();
    bool isOnItsWay() const { return !route_.isEmpty(); }
    const QString& destination() const { return destination_; }

private:
    int below(qsizetype count) { return static_cast<int>(random_.bounded(count)); }
    bool chance(int percent) { return below(100) < percent; }
    template <class Item>
    Item any(const QList<Item>& items) {
        return items.isEmpty() ? Item() : items[below(items.size())];
    }

    // In the window
    void step();
    void jump();
    void goToPlace();
    void typeSentence(const QString& text);
    void pressShortcut(const QString& kind, const QStringList& keys);
    void pressKey();
    void useFigure();
    void openMenu();
    void openNamed(const QString& kind, const QStringList& buttons);
    void dropFile(const QString& path);
    void pastePicture();
    void resize();

    // On the way to a page
    void setOut();
    void clickInLessonList(const QString& lesson);
    void chooseBundledModel();

    // In any widget, menu or dialog
    void useWidgetIn(const QString& kind, QWidget* root);
    void useWidget(QWidget& widget);
    void chooseFrom(QWidget& popup);
    void answer(QWidget& dialog);
    void answerFileQuestion(QFileDialog& dialog);

    QString anyExample();
    QString anySentence();
    QString anyEntry();
    QString anyMarkdown();
    QString anyFile();
    QString anyTextFile();
    QString anyPicture();
    /// Always the same file, so that one that is open is read again.
    QString writeMarkdownLecture();

    Window& ui_;
    std::function<void(const QString&, const QString&)> say_;
    QRandomGenerator random_;
    Scratch folder_;
    QList<std::function<void()>> route_; ///< The actions that come next.
    QString destination_;
    int journeys_ = 0;
};

void sendKeys(QWidget& window, const QKeySequence& keys);
void sendClick(QWidget& widget, QPoint point = {});
/// Replaces the field's text, as an input method does.
void sendText(QWidget& field, const QString& text);

} // namespace attnlab::test
