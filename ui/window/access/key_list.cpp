#include "ui/window/access/key_list.h"

#include "ui/words/i18n.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace attnlab {
namespace {

QList<KeyHelp> shortcutsIn(const QMenu& menu) {
    QList<KeyHelp> found;
    for (const QAction* action : menu.actions()) {
        if (action->menu())
            found << shortcutsIn(*action->menu());
        else if (!action->shortcut().isEmpty())
            found << keyHelpFor(*action);
    }
    return found;
}

void addKeyGroup(QTreeWidget& tree, const QString& title, const QList<KeyHelp>& entries) {
    if (entries.isEmpty())
        return;
    auto* group = new QTreeWidgetItem(&tree, QStringList{title});
    QFont bold = tree.font();
    bold.setBold(true);
    group->setFont(0, bold);
    for (const KeyHelp& entry : entries)
        new QTreeWidgetItem(group, QStringList{entry.effect, entry.keys});
}

} // namespace

QList<KeyHelp> figureKeys() {
    return {{i18n("Space, →, ↓"), i18n("Next")},
            {i18n("Backspace, ←, ↑"), i18n("Back")},
            {i18n("Shift+arrows"), i18n("Pin a cell, and move the pin")},
            {"Delete", i18n("Remove the pin")},
            {i18n("Enter, then arrows"), i18n("Choose a part of the figure")},
            {i18n("Enter, Shift+arrows"), i18n("Click or drag the chosen part")},
            {"Shift+Enter", i18n("Break the line in the sentence")},
            {"Tab", i18n("Go to the inspector and controls")}};
}

KeyHelp keyHelpFor(const QAction& action) {
    QStringList keys;
    for (const QKeySequence& sequence : action.shortcuts())
        keys << sequence.toString(QKeySequence::NativeText);
    return {keys.join("  /  "), action.text()};
}

void showKeyList(QMenuBar& menus) {
    auto* dialog = new QDialog(menus.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(i18n("Keyboard shortcuts"));
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(dialog->windowTitle());
    tree->setHeaderLabels({i18n("Action"), i18n("Shortcut")});
    tree->setRootIsDecorated(false);
    tree->setAlternatingRowColors(true);
    tree->setAllColumnsShowFocus(true);
    addKeyGroup(*tree, i18n("The figure"), figureKeys() << KeyHelp{"Esc", i18n("Return to the figure")});
    static const QRegularExpression mnemonic(R"(\(&.\)|&)");
    for (const QAction* heading : menus.actions())
        addKeyGroup(*tree, heading->text().remove(mnemonic), shortcutsIn(*heading->menu()));
    tree->expandAll();
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* rows = new QVBoxLayout(dialog);
    rows->addWidget(tree);
    rows->addWidget(buttons);
    dialog->resize(600, 640);
    dialog->open();
}

} // namespace attnlab
