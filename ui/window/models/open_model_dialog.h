#pragma once

#include "ui/library/hub/download.h"

#include <QDialog>
#include <QThreadPool>
#include <QTimer>

class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;

namespace attnlab {

/// Finds a pretrained model, downloads it once the user has seen its size, and loads it. All that happens on
/// another thread, and closing the dialog cancels it.
class OpenModelDialog : public QDialog {
public:
    /// `opened` is given the name or folder once the model has loaded.
    OpenModelDialog(std::function<void(const QString&)> opened, QWidget* parent);
    ~OpenModelDialog() override;

    /// As if it had been typed and entered.
    void enter(const QString& name);
    void done(int result) override;

    /// Where the work runs. Qt paints through its global pool, which a long job must not fill.
    static QThreadPool& threads();

private:
    struct Job;

    QListWidget* makeSuggestions();
    void proceed();
    void start(const QString& status, std::function<void(Job&)> work);
    void watchJob();
    void showIdle(const QString& status);

    std::function<void(const QString&)> opened_;
    QLineEdit* name_;
    QListWidget* suggestions_;
    QLabel* status_;
    QProgressBar* progress_;
    QPushButton* proceed_;
    QTimer watch_;
    std::shared_ptr<Job> job_;
    std::optional<DownloadPlan> offer_; ///< The download that the button would agree to.
};

} // namespace attnlab
