#pragma once

#include "ui/window/present/slideshow.h"

#include <QWidget>

class QLabel;

namespace attnlab {

class FigureView;
class SentenceField;

/// What the audience's window and the lecturer's have in common: the live figure, the sentence, the keys that
/// no field has used, and sheets that cover them.
class SlideshowWindow : public QWidget {
    Q_OBJECT

public:
    explicit SlideshowWindow(Slideshow& slideshow);

    void showOn(QScreen& screen);
    virtual void focusSentence();
    /// Puts away any sheet, and takes the keys back from any field.
    virtual void returnToFigure();
    /// Covers the window with `sheet`, which it takes. One of the same name that is up is put away instead.
    void toggleSheet(QWidget* sheet);
    void remark(const QString& text);

signals:
    void leaveRequested();

protected:
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

    Slideshow& slideshow() const { return slideshow_; }
    /// The figure with all that belongs to it. These two are for the subclass to lay out.
    QWidget* stage() const { return stage_; }
    SentenceField* sentence() const { return sentence_; }

private:
    Slideshow& slideshow_;
    FigureView* figure_;
    QWidget* stage_;
    SentenceField* sentence_;
    QWidget* sheet_ = nullptr;
    QLabel* remark_;
    QTimer remarkExpiry_;
};

/// Explore’s or the Sandbox’s sidebar while the workspace is there, and nothing in a lesson.
QWidget* makePlaceTools(Workspace& workspace);

/// A row of small buttons, one for each action that has a "button" property to label it.
QWidget* makeToolRow(const QList<QAction*>& actions);

} // namespace attnlab
