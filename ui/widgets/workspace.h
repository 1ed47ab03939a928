#pragma once

#include "ui/scene/i18n.h"
#include "ui/slides/page.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace attnlab {

/// The only mutable state: the current Scene, its history, and the background job that draws it.
/// Widgets send it edits and redraw from it.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(Scene scene, QObject* parent = nullptr);
    ~Workspace() override;

    const Scene& scene() const { return scene_; }
    /// The latest that is finished; null at the very start.
    SlidePtr slide() const { return slide_; }
    bool isBusy() const { return busy_; }
    const Look& look() const { return look_; }
    const Theme& theme() const { return *look_.theme; }

    /// Edits in a row with the same `gesture` (a drag, typing) undo as one. An Error from `edit` is reported.
    void apply(const Edit& edit, const QString& gesture = {});
    void endGesture() { gesture_.clear(); }
    bool inGesture() const { return !gesture_.isEmpty(); }
    void show(const Scene& scene);
    /// Lessons or Explore as they were left, or at `firstStep`, with the current sentence and model.
    void goToPlace(const QString& firstStep);
    /// "lessons" for every lesson's step, else the step's chapter.
    static QString placeOf(const QString& step);

    void next() { move(1); }
    void back() { move(-1); }
    void reset();
    bool canUndo() const { return !undo_.isEmpty(); }
    bool canRedo() const { return !redo_.isEmpty(); }
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }

    /// Runs the slide's walked slider to its end.
    void setPlaying(bool playing);
    bool isPlaying() const { return player_.isActive(); }

    void setTheme(const Theme& theme);
    void switchLanguage(Language language);

    /// Runs `work` off the GUI thread, and reports what it returns or throws.
    void runInBackground(std::function<QString()> work);

signals:
    void sceneChanged();
    void slideChanged();
    void playingChanged(bool playing);
    /// The theme or the language.
    void appearanceChanged();
    void failed(const QString& message);
    void informed(const QString& message);

private:
    void move(int direction);
    void travel(QList<Scene>& from, QList<Scene>& to);
    void playOn();
    void rebuild();
    void receive(const SlidePtr& slide);
    void recover(const Scene& scene, const QString& message);

    Scene scene_;
    Look look_;
    SlidePtr slide_;
    QList<Scene> undo_;
    QList<Scene> redo_;
    QList<Scene> leftByNext_; ///< So that Back restores exactly what was shown.
    QHash<QString, Scene> places_;
    QString gesture_;
    QList<int> waitingMoves_; ///< Keys pressed while a slide was still being made.
    bool busy_ = false;
    std::atomic<int> latestJob_ = 0;
    QTimer player_;
    QThreadPool builders_;
    QThreadPool errands_;
};

} // namespace attnlab
