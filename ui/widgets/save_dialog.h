#pragma once

#include <QString>

class QWidget;

namespace attnlab {

/// Starts in the folder last saved to. Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& suggestedName, const QString& suffix);
QString savedMessage(const QString& path);

} // namespace attnlab
