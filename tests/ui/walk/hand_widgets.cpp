#include "tests/ui/walk/hand.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>

namespace attnlab::test {
namespace {

QList<QWidget*> usableWidgetsIn(const QWidget& root) {
    QList<QWidget*> widgets = root.findChildren<QWidget*>();
    widgets.removeIf([&](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || widget->window() != root.window() ||
               !(widget->focusPolicy() & Qt::TabFocus) || widget->focusProxy() ||
               widget->testAttribute(Qt::WA_TransparentForMouseEvents);
    });
    return widgets;
}

QString describeWidget(const QWidget& widget) {
    return QStringList{widget.metaObject()->className(), widget.objectName(),
                       widget.property("text").toString()}
        .join(' ');
}

} // namespace

void sendKeys(QWidget& window, const QKeySequence& keys) {
    const QPointer<QWidget> target = window.focusWidget() ? window.focusWidget() : &window;
    QTest::keyPress(target, keys[0].key(), keys[0].keyboardModifiers());
    if (target)
        QTest::keyRelease(target, keys[0].key(), keys[0].keyboardModifiers());
}

void sendClick(QWidget& widget, QPoint point) {
    const QPointer<QWidget> target = &widget;
    QTest::mousePress(target, Qt::LeftButton, {}, point);
    if (target)
        QTest::mouseRelease(target, Qt::LeftButton, {}, point);
}

void sendText(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QInputMethodEvent commit;
    commit.setCommitString(text);
    QApplication::sendEvent(&field, &commit);
}

void Hand::useWidgetIn(const QString& kind, QWidget* root) {
    if (QWidget* widget = root ? any(usableWidgetsIn(*root)) : nullptr) {
        say_(kind, describeWidget(*widget));
        useWidget(*widget);
    }
}

void Hand::useWidget(QWidget& widget) {
    if (qobject_cast<QLineEdit*>(&widget) || qobject_cast<QPlainTextEdit*>(&widget)) {
        const QString text = widget.objectName() == "ownMarkdown" ? anyMarkdown() : anyEntry();
        say_({}, text);
        sendText(widget, text);
        QTest::keyPress(&widget, Qt::Key_Return);
    } else if (qobject_cast<QSlider*>(&widget) || qobject_cast<QComboBox*>(&widget)) {
        widget.setFocus();
        QTest::keyClick(&widget, any<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End}));
    } else if (qobject_cast<QAbstractSpinBox*>(&widget)) {
        widget.setFocus();
        QTest::keyClick(&widget, any<Qt::Key>({Qt::Key_Up, Qt::Key_Up, Qt::Key_Down}));
    } else if (auto* items = qobject_cast<QAbstractItemView*>(&widget)) {
        const QAbstractItemModel& model = *items->model();
        const QModelIndex item = model.index(below(std::max(1, model.rowCount())), 0);
        // A step that is folded away is reached by clicking some row that isn't.
        items->scrollTo(item);
        const QRect place = items->visualRect(item);
        sendClick(*items->viewport(),
                  place.isEmpty() ? QPoint(20, below(std::max(1, items->height()))) : place.center());
        if (items->inherits("QTableWidget")) {
            QTest::keyClick(items, Qt::Key_F2);
            if (auto* editor = qobject_cast<QLineEdit*>(items->focusWidget()))
                useWidget(*editor);
        }
    } else {
        sendClick(widget, widget.inherits("QCheckBox") ? QPoint(6, widget.height() / 2) : QPoint());
    }
}

void Hand::chooseFrom(QWidget& popup) {
    auto* menu = qobject_cast<QMenu*>(&popup);
    QAction* action = menu ? any(menu->actions()) : nullptr;
    if (!action || action->isSeparator() || !action->isEnabled() ||
        action->shortcut() == QKeySequence("Ctrl+Q")) {
        say_("menu entry", "Esc");
        return QTest::keyPress(&popup, Qt::Key_Escape);
    }
    say_("menu entry", action->text());
    menu->setActiveAction(action);
    if (QApplication::activePopupWidget() == menu)
        QTest::keyPress(menu, Qt::Key_Return);
}

void Hand::answer(QWidget& dialog) {
    if (auto* files = qobject_cast<QFileDialog*>(&dialog))
        return answerFileQuestion(*files);
    // A model that is loading is mostly left to load.
    if (const auto* name = dialog.findChild<QWidget*>("modelName"); name && !name->isEnabled() && chance(98))
        return;
    if (chance(dialog.objectName() == "practice" ? 5 : 20) || dialog.inherits("QProgressDialog")) {
        say_("dialog", "Esc in " + dialog.windowTitle());
        return QTest::keyPress(&dialog, Qt::Key_Escape);
    }
    useWidgetIn("dialog", &dialog);
}

void Hand::answerFileQuestion(QFileDialog& dialog) {
    const bool saving = dialog.acceptMode() == QFileDialog::AcceptSave;
    // A folder may be wanted to write into, so it is never one of the fixtures.
    const QString path = dialog.fileMode() == QFileDialog::Directory ? folder_.path()
                         : saving ? folder_.filePath("saved." + dialog.defaultSuffix())
                         : dialog.nameFilters().join(' ').contains("*.gif") ? anyPicture()
                         : chance(50)                                       ? anyTextFile()
                                                                            : anyFile();
    const bool giveUp = chance(15);
    say_(saving ? "save a file" : "open a file", giveUp ? "Esc" : path);
    if (giveUp)
        return QTest::keyPress(&dialog, Qt::Key_Escape);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog&>(dialog).accept();
}

} // namespace attnlab::test
