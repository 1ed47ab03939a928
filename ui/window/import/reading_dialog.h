#pragma once

#include "core/formats/arrays/text_preview.h"
#include "ui/figures/theme.h"

#include <QDialog>
#include <QThreadPool>

#include <atomic>

class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QTableWidget;

namespace attnlab {

/// Shows the start of a text file as it is read, beside the choices that change the reading.
class ReadingDialog : public QDialog {
public:
    enum class Content { Arrays, Tokens, Texts };

    ReadingDialog(const QString& path, Content content, const TextOptions& options, const Theme& theme,
                  QWidget* parent);
    ~ReadingDialog() override;

    TextOptions options() const;

private:
    QFormLayout* makeChoices(const TextOptions& options);
    QLayout* makeLegend() const;
    void refresh();
    void showPreview(const TextPreview& preview);
    void showLines(const std::vector<TextPreview::Line>& lines);

    QString path_;
    Content content_;
    const Theme& theme_;
    QTableWidget* table_;
    QComboBox* encoding_;
    QComboBox* header_;
    QComboBox* index_;
    QComboBox* form_;
    QLabel* cause_;
    QLabel* account_;
    QPushButton* confirm_ = nullptr;
    std::atomic<int> latestPreview_ = 0;
    QThreadPool reader_;
};

} // namespace attnlab
