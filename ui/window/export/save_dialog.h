#pragma once

#include <QString>

class QWidget;

namespace attnlab {

/// Starts in the folder last saved to. The name ends in `suffix`, and is new unless the user has agreed to
/// replace the file. Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& suggestedName, const QString& suffix);
QString savedMessage(const QString& path);

} // namespace attnlab
