#include "ui/window/sentence_field.h"

#include "ui/library/choices.h"
#include "ui/window/sentence_sign.h"
#include "ui/window/style.h"

#include <QHBoxLayout>
#include <QInputMethodEvent>
#include <QMenu>
#include <QPushButton>

namespace attnlab {
namespace {

constexpr QChar lineBreakMark = u'↵';

QString withBreaksMarked(QString text) {
    return text.replace('\n', lineBreakMark);
}

} // namespace

SentenceField::SentenceField(Workspace& workspace, QWidget* parent)
    : QLineEdit(withBreaksMarked(workspace.scene().text), parent), workspace_(workspace) {
    setObjectName("sentence");
    setAccessibleName(i18n("Sentence"));
    setPlaceholderText(i18n("Type a sentence"));
    setMinimumWidth(200);
    setCursorPosition(0);
    pause_.setSingleShot(true);
    pause_.setInterval(450);
    connect(this, &QLineEdit::textEdited, &pause_, qOverload<>(&QTimer::start));
    connect(this, &QLineEdit::textEdited, this, [this](const QString& pasted) {
        if (const int cursor = cursorPosition(); pasted.contains('\n')) {
            setText(withBreaksMarked(pasted));
            setCursorPosition(cursor);
        }
    });
    connect(&pause_, &QTimer::timeout, this, &SentenceField::endPause);
    connect(this, &QLineEdit::returnPressed, this, [this] {
        submit();
        workspace_.endGesture();
    });
    connect(&workspace, &Workspace::sceneChanged, this, [this] {
        if (!pause_.isActive() && !composing_ && text() != withBreaksMarked(workspace_.scene().text)) {
            setText(withBreaksMarked(workspace_.scene().text));
            setCursorPosition(0);
        }
    });

    QPushButton* examples = makeMenuButton(i18n("Examples"), nullptr, "tab");
    examples->setCursor(Qt::ArrowCursor);
    examples->setStyleSheet("padding: 3px 8px; font-size: 14px");
    QMenu* menu = examples->menu();
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& example : examplesFor(workspace_.scene())) {
            menu->addAction(example, this, [this, example] {
                setText(example);
                emit returnPressed();
            });
        }
    });
    auto* inside = new QHBoxLayout(this);
    inside->setContentsMargins(0, 0, 4, 0);
    inside->setSpacing(0);
    auto* sign = new SentenceSign(workspace, this);
    inside->addStretch();
    inside->addWidget(sign, 0, Qt::AlignVCenter);
    inside->addWidget(examples, 0, Qt::AlignVCenter);
    const auto makeRoom = [this, sign, examples] {
        const auto widthOf = [](const QWidget* widget, bool shown) {
            return shown ? widget->sizeHint().width() : 0;
        };
        setReadOnly(sign->forbidsTyping());
        examples->setHidden(isReadOnly());
        setAccessibleDescription(sign->accessibleDescription());
        setTextMargins(2, 0, widthOf(examples, !isReadOnly()) + widthOf(sign, !sign->text().isEmpty()), 0);
    };
    connect(sign, &SentenceSign::changed, this, makeRoom);
    makeRoom();
}

bool SentenceField::event(QEvent* event) {
    if (event->type() == QEvent::InputMethod)
        composing_ = !static_cast<QInputMethodEvent*>(event)->preeditString().isEmpty();
    // Input methods page through their candidates with the keys that step the lesson.
    if (event->type() == QEvent::ShortcutOverride && composing_) {
        event->accept();
        return true;
    }
    const bool used = QLineEdit::event(event);
    // What was just typed belongs to this slide, so it runs before a key or a click saves or leaves that.
    const bool shortcut = event->type() == QEvent::ShortcutOverride && !event->isAccepted() &&
                          static_cast<QKeyEvent*>(event)->key() != Qt::Key_Shift;
    if (pause_.isActive() && (shortcut || event->type() == QEvent::FocusOut))
        endPause();
    return used;
}

void SentenceField::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && event->modifiers() & Qt::ShiftModifier)
        insert(lineBreakMark);
    else
        QLineEdit::keyPressEvent(event);
}

QString SentenceField::sentence() const {
    // A sentence from a file may hold the mark itself.
    const QString& current = workspace_.scene().text;
    return text() == withBreaksMarked(current) ? current : text().replace(lineBreakMark, '\n');
}

void SentenceField::endPause() {
    pause_.stop();
    if (!composing_ && !sentence().trimmed().isEmpty())
        submit();
}

void SentenceField::submit() {
    pause_.stop();
    workspace_.apply([this](Scene& scene) { scene.setText(sentence()); }, "typing");
}

} // namespace attnlab
