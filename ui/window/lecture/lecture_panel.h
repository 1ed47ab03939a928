#pragma once

#include "ui/window/workspace.h"

#include <QFrame>

class QLineEdit;

namespace attnlab {

class SlideFields;
class SlideList;

/// The lecture's slides, to add, reorder, retitle, annotate and delete. Every change can be undone.
class LecturePanel : public QFrame {
    Q_OBJECT

public:
    explicit LecturePanel(Workspace& workspace);

    /// Adds what is on screen after the selected slide.
    void addSlide();
    /// Adds a slide of the lecturer's own words there, and shows it to be typed.
    void addOwnSlide();
    /// With its title, caption and notes.
    void duplicateSlide();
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
    void showMenuAt(QPoint point);
    /// After the selected slide, and shown.
    void insertAndShow(const LectureSlide& slide);
    bool hasRoom();
    void moveSlide(int from, int to);
    void editSelected(const QString& gesture, bool visible, const std::function<void(LectureSlide&)>& edit);
    Scene sceneToStore() const;
    void showLecture();
    void showSelected();

    Workspace& workspace_;
    Lecture shown_; ///< Before the latest change.
    QLineEdit* lectureTitle_;
    SlideList* list_;
    QWidget* advice_;
    SlideFields* fields_;
    QList<QWidget*> needSelection_;
};

} // namespace attnlab
