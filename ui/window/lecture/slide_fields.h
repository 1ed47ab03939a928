#pragma once

#include "ui/course/lecture.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace attnlab {

/// The lecturer's title, caption and notes for one slide.
class SlideFields : public QWidget {
public:
    using SlideEdit = std::function<void(LectureSlide&)>;
    /// Edits in a row with the same gesture undo as one. `visible` is false for those that change no figure.
    using Edited = std::function<void(const QString& gesture, bool visible, const SlideEdit& edit)>;

    explicit SlideFields(const Edited& edited);

    void showSlide(const LectureSlide& slide);

private:
    QLineEdit* title_;
    QLineEdit* caption_;
    QCheckBox* hidden_;
    QPlainTextEdit* notes_;
};

/// One that says what it is for while it is empty.
template <class Editor>
Editor* labelledEditor(const char* name, const QString& label) {
    auto* editor = new Editor;
    editor->setObjectName(name);
    editor->setAccessibleName(label);
    editor->setPlaceholderText(label);
    return editor;
}

/// Leaves the cursor alone if it has that text already.
void showInField(QLineEdit& field, const QString& text);

} // namespace attnlab
