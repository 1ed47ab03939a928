#pragma once

#include "ui/widgets/workspace.h"

#include <QMainWindow>
#include <QTranslator>

class QTextBrowser;

namespace attnlab {

class FigureView;
class SentenceField;
struct Menus;

class MainWindow : public QMainWindow {
public:
    /// The workspace must outlive the window.
    explicit MainWindow(Workspace& workspace);

    void focusSentence();
    void toggleNotes();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Widgets hold no state of their own, so a new language or theme simply makes them anew.
    void buildInterface();
    QWidget* makeTopBar(const Menus& menus);
    QWidget* makeSidebar();
    QWidget* makeStageColumn();
    void showNotes();

    Workspace& workspace_;
    QTranslator qtTranslator_;
    FigureView* figure_ = nullptr;
    SentenceField* sentence_ = nullptr;
    QTextBrowser* notes_ = nullptr;
    bool notesOpen_ = false;
};

} // namespace attnlab
