#pragma once

#include "ui/window/lecture/lecture_document.h"

#include <QMainWindow>
#include <QTranslator>

class QTextBrowser;

namespace attnlab {

class FigureView;
class LecturePanel;
class Presentation;
class SentenceField;

class MainWindow : public QMainWindow {
public:
    /// The workspace must outlive the window.
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void focusSentence();
    void toggleNotes();
    void openManual();
    /// For the first start. It stays until it is dismissed or a lecture is opened.
    void setWelcomeShown(bool shown);
    /// After a presentation was cut short. It stays until it is taken, dismissed or the scene changes.
    void setResumeOffered(bool offered);

    LectureDocument& lectureDocument() { return document_; }
    LecturePanel& lecturePanel() { return *lecturePanel_; }
    bool isLectureShown() const { return lectureShown_; }
    void setLectureShown(bool shown);
    /// Too narrow for both: the slides then take the sidebar's place.
    bool isNarrow() const { return width() < 1200; }

    /// Full screen, from what is shown. This window is hidden meanwhile.
    void present();
    void presentLecture();
    /// Null unless presenting.
    Presentation* presentation() const { return presentation_.get(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Widgets hold no state of their own, so a new language or theme simply makes them anew.
    void buildInterface();
    QWidget* makeSidebar();
    QWidget* makeStageColumn();
    void showNotes();

    Workspace& workspace_;
    LectureDocument document_;
    std::unique_ptr<Presentation> presentation_;
    LecturePanel* lecturePanel_ = nullptr;
    QWidget* sidebar_ = nullptr;
    QWidget* lectureButtons_ = nullptr;
    bool lectureShown_ = false;
    QTranslator qtTranslator_;
    FigureView* figure_ = nullptr;
    SentenceField* sentence_ = nullptr;
    QTextBrowser* notes_ = nullptr;
    bool notesOpen_ = false;
    QWidget* welcome_ = nullptr;
    bool welcomeShown_ = false;
    QWidget* resumeOffer_ = nullptr;
    bool resumeOffered_ = false;
};

} // namespace attnlab
