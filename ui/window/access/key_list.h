#pragma once

#include <QList>
#include <QString>

class QAction;
class QMenuBar;

namespace attnlab {

struct KeyHelp {
    QString keys;
    QString effect;
};

/// The keys of the figure, which are no action's.
QList<KeyHelp> figureKeys();
/// Its keys are empty if it has none.
KeyHelp keyHelpFor(const QAction& action);

/// Opens a dialog with the figure's keys and every shortcut in the menus.
void showKeyList(QMenuBar& menus);

} // namespace attnlab
