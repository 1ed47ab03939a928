#include "ui/window/lecture/slide_fields.h"

#include "ui/course/own_words.h"
#include "ui/words/i18n.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace attnlab {

void showInField(QLineEdit& field, const QString& text) {
    if (field.text() == text)
        return;
    field.setText(text);
    field.setCursorPosition(0);
}

SlideFields::SlideFields(const Edited& edited)
    : title_(labelledEditor<QLineEdit>("slideTitle", i18n("Your own title for this slide"))),
      caption_(labelledEditor<QLineEdit>("slideCaption", i18n("Your own caption"))),
      hidden_(new QCheckBox(i18n("Hide"))),
      notes_(labelledEditor<QPlainTextEdit>("slideNotes", i18n("Your notes for this slide"))) {
    hidden_->setObjectName("hideCaption");
    hidden_->setAccessibleName(i18n("Hide the caption"));
    hidden_->setToolTip(hidden_->accessibleName());
    notes_->setTabChangesFocus(true);
    notes_->setMaximumHeight(110);
    notes_->setMinimumHeight(54);
    notes_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(title_, 0, 0, 1, 2);
    grid->addWidget(caption_, 1, 0);
    grid->addWidget(hidden_, 1, 1);
    grid->addWidget(notes_, 2, 0, 1, 2);
    grid->setRowStretch(2, 1);

    connect(title_, &QLineEdit::textEdited, this, [edited](const QString& title) {
        edited("slide title", true, [&](LectureSlide& slide) { slide.setTitle(title); });
    });
    connect(caption_, &QLineEdit::textEdited, this, [edited](const QString& caption) {
        edited("slide caption", true, [&](LectureSlide& slide) { setOwnCaption(slide, caption); });
    });
    connect(hidden_, &QCheckBox::clicked, this, [edited](bool hidden) {
        edited({}, true, [&](LectureSlide& slide) { hideCaption(slide, hidden); });
    });
    connect(notes_, &QPlainTextEdit::textChanged, this, [this, edited] {
        edited("slide notes", false, [this](LectureSlide& slide) { slide.setNotes(notes_->toPlainText()); });
    });
}

void SlideFields::showSlide(const LectureSlide& slide) {
    showInField(*title_, slide.title());
    showInField(*caption_, ownCaption(slide));
    caption_->setEnabled(!isOwnSlide(slide) && !hidesCaption(slide));
    hidden_->setEnabled(!isOwnSlide(slide));
    hidden_->setChecked(hidesCaption(slide));
    if (notes_->toPlainText() != slide.notes()) {
        const QSignalBlocker quiet(notes_);
        notes_->setPlainText(slide.notes());
    }
}

} // namespace attnlab
