#pragma once

#include "ui/window/workspace.h"

#include <QFrame>

class QLineEdit;
class QPlainTextEdit;

namespace attnlab {

class SlideList;

/// The lecture's slides, to add, reorder, retitle, annotate and delete. Every change can be undone.
class LecturePanel : public QFrame {
    Q_OBJECT

public:
    explicit LecturePanel(Workspace& workspace);

    /// Adds what is on screen after the selected slide.
    void addSlide();
    /// The selected slide takes what is on screen, and keeps its title and notes.
    void replaceSlide();
    void deleteSlide();
    void moveSlideBy(int rows);
    /// −1 if there is none.
    int selection() const;
    void select(int row);

signals:
    void presentRequested();

private:
    QLayout* makeButtons();
    void connectEditors();
    void moveSlide(int from, int to);
    void editSelected(const QString& gesture, const std::function<void(LectureSlide&)>& edit);
    Scene sceneToStore() const;
    void showLecture();
    void showSelected();

    Workspace& workspace_;
    QLineEdit* lectureTitle_;
    SlideList* list_;
    QWidget* advice_;
    QLineEdit* title_;
    QPlainTextEdit* notes_;
    QList<QWidget*> needSelection_;
};

} // namespace attnlab
