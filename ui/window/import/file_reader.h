#pragma once

#include "ui/window/import/reading_dialog.h"
#include "ui/window/workspace.h"

#include <QPointer>

namespace attnlab {

/// Reads arrays, tokens, pictures and `attend` files into a workspace, and asks where a text leaves a
/// question open.
class FileReader : public QObject {
public:
    struct Request {
        QString path;
        ReadingDialog::Content content = ReadingDialog::Content::Arrays;
        TextOptions options;
    };

    /// A workspace's own, which outlives the menus.
    static FileReader& of(Workspace& workspace);

    void setWindow(QWidget& window) { window_ = &window; }
    /// In the background.
    void read(const Request& request);

    /// The text file that was opened last, even if that failed.
    bool hasLastText() const { return lastText_.has_value(); }
    void askAboutLastText() { ask(*lastText_); }

private:
    explicit FileReader(Workspace& workspace) : QObject(&workspace), workspace_(workspace) {}

    void ask(const Request& request);

    Workspace& workspace_;
    QPointer<QWidget> window_;
    std::optional<Request> lastText_;
};

} // namespace attnlab
