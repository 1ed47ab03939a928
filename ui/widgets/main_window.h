#pragma once

#include "ui/widgets/lectures/lecture_document.h"

#include <QMainWindow>
#include <QTranslator>

class QTextBrowser;

namespace attnlab {

class FigureView;
class LecturePanel;
class Presentation;
class SentenceField;
struct Menus;

class MainWindow : public QMainWindow {
public:
    /// The workspace must outlive the window.
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void focusSentence();
    void toggleNotes();

    LectureDocument& lectureDocument() { return document_; }
    LecturePanel& lecturePanel() { return *lecturePanel_; }
    bool isLectureShown() const { return lectureShown_; }
    void setLectureShown(bool shown);

    /// Full screen, from what is shown. This window is hidden meanwhile.
    void present();
    void presentLecture();
    /// Null unless presenting.
    Presentation* presentation() const { return presentation_.get(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Widgets hold no state of their own, so a new language or theme simply makes them anew.
    void buildInterface();
    QWidget* makeTopBar(const Menus& menus);
    QWidget* makeSidebar();
    QWidget* makeStageColumn();
    void showNotes();

    Workspace& workspace_;
    LectureDocument document_;
    std::unique_ptr<Presentation> presentation_;
    LecturePanel* lecturePanel_ = nullptr;
    bool lectureShown_ = false;
    QTranslator qtTranslator_;
    FigureView* figure_ = nullptr;
    SentenceField* sentence_ = nullptr;
    QTextBrowser* notes_ = nullptr;
    bool notesOpen_ = false;
};

} // namespace attnlab
