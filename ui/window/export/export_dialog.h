#pragma once

#include "ui/export/picture.h"
#include "ui/window/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace attnlab {

/// Size, theme and finish of an exported figure, with a live preview. It opens as it was last used.
class ExportDialog : public QDialog {
public:
    ExportDialog(Workspace& workspace, QWidget* parent);
    ~ExportDialog() override;

private:
    QFormLayout* makeForm();
    void applyPreset(int index);
    void restoreSettings();
    void rememberSettings() const;
    PictureOptions pictureOptions() const;
    PageSetup setup() const;
    void refresh();
    void showPreview(const Slide& slide);
    void save();

    Workspace& workspace_;
    QString step_;
    SlideMaker make_;
    QComboBox* format_;
    QComboBox* preset_;
    QDoubleSpinBox* width_;
    QComboBox* unit_;
    QSpinBox* dpi_;
    QCheckBox* dark_;
    QCheckBox* transparent_;
    QCheckBox* title_;
    QCheckBox* caption_;
    QCheckBox* inspector_;
    QCheckBox* notices_;
    QCheckBox* footer_;
    QCheckBox* outline_;
    QLabel* preview_;
    QLabel* size_;
    std::atomic<int> latestPreview_ = 0;
    QThreadPool builder_;
};

} // namespace attnlab
