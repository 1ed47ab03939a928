#pragma once

#include "ui/window/carried_pin.h"
#include "ui/window/state/navigation.h"
#include "ui/window/state/playback.h"
#include "ui/window/state/slide_jobs.h"

namespace attnlab {

/// What the window shows: the current Scene, the lecture, and the Slide that is made of them. Widgets send it
/// edits and redraw from it. Its parts are in ui/window/state.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(Scene scene, QObject* parent = nullptr);

    const Scene& scene() const { return scene_; }
    /// The latest that is finished; null at the very start.
    SlidePtr slide() const { return slide_; }
    bool isBusy() const { return busy_; }
    /// Of the view's long job, while it is unfinished.
    const std::optional<Progress>& progress() const { return progress_; }
    bool isJobStopped() const { return progress_ && progress_->job == stoppedJob_; }
    /// A stopped job keeps what it has, and stays stopped through edits that don't make it another job.
    void setJobStopped(bool stopped);
    const PageSetup& setup() const { return setup_; }
    const Theme& theme() const { return *setup_.theme; }
    /// Draws what is current now in any look, with the lecturer's own title. Any thread may call it later.
    SlideMaker slideMaker() const;

    /// Edits in a row with the same `gesture` (a drag, typing) undo as one. An Error from `edit` is reported.
    void apply(const Edit& edit, const QString& gesture = {});
    void endGesture() { history_.endGesture(); }
    bool inGesture() const { return history_.inGesture(); }
    void show(const Scene& scene);
    void show(const SlidePlace& slidePlace);
    /// Lessons or Explore as they were left, or at `firstStep`, with the current sentence and model.
    /// The place where the lecture was left goes back into the lecture.
    void goToPlace(const QString& firstStep);
    /// The user's own scene at each place that has been left, by place.
    const QHash<QString, Scene>& scenesLeft() const { return navigation_.scenesLeft; }
    /// Takes up an earlier run's work, with nothing to undo.
    void resume(const SlidePlace& at, const std::optional<Scene>& draft, const QHash<QString, Scene>& left);
    static QString placeOf(const QString& step) { return Navigation::placeOf(step); }

    const Lecture& lecture() const { return lecture_; }
    /// The lecture's slide that is up. Next and Back then follow the lecture, until another step is chosen.
    std::optional<int> position() const { return position_; }
    void showLectureSlide(int position);
    /// The slide from which the lecture was left for another step or place, as it was shown.
    const std::optional<SlidePlace>& lectureLeftAt() const { return navigation_.lectureLeftAt; }
    /// A change that can be undone, with where the slide that is up now stands in the lecture…
    void editLecture(const Lecture& lecture, std::optional<int> position, const QString& gesture = {});
    /// …or with what is shown instead, which ends the draft.
    void editLecture(const Lecture& lecture, const SlidePlace& slidePlace) {
        change({slidePlace, lecture}, {});
    }
    /// Another lecture altogether: Undo doesn't go back to the last.
    void openLecture(const Lecture& lecture);

    /// What editing has made of the slide that is up. It goes into the lecture when that is saved or
    /// presented, or the slide is left; Add slide takes it instead, and Reset drops it.
    const std::optional<Scene>& draft() const { return draft_; }
    /// Puts any draft into the lecture. False if that failed, which is reported.
    bool keepDraft();
    /// While presenting, edits make no draft, and Undo stays on the slide.
    void setPresenting(bool presenting);

    /// In the course or in the lecture, where Next and Back apply.
    bool isStepping() const { return position_ || placeOf(scene_.step) == "lessons"; }
    /// Where Next (+1) or Back (−1) would lead.
    std::optional<SlidePlace> slidePlace(int direction) const;
    void next() { move({1}); }
    void back() { move({-1}); }
    /// To the next (+1) or previous (−1) slide or step, past any slider and answer.
    void skip(int direction) { move({direction, true}); }
    /// Whether Next and Back keep to the course's main road. A lecture shows all its slides either way.
    bool skipsDeeper() const { return navigation_.skipsDeeper; }
    void setSkipsDeeper(bool skips) { navigation_.skipsDeeper = skips; }
    /// A lecture's slide returns to how it was prepared, and any other step to its defaults.
    void reset();
    bool canReset() const;
    bool canUndo() const;
    bool canRedo() const { return history_.canRedo(); }
    void undo();
    void redo();

    /// Runs the slide's walked slider to its end.
    void setPlaying(bool playing) { playback_.setPlaying(playing); }
    bool isPlaying() const { return playback_.isPlaying(); }

    /// Makes the slide anew, as when the files behind it may have changed.
    void rebuild();
    void setTheme(const Theme& theme);
    void switchLanguage(Language language);
    void setTextScale(double scale);
    void setPageSize(QSizeF size);
    /// As failed(), but not before the slide that is being made is up, which would clear the message.
    void warn(const QString& message);
    /// The same for informed().
    void inform(const QString& message);
    /// Runs `work` here and now. False if it threw, which is reported.
    bool attempt(const std::function<void()>& work);

    /// Runs `work` off the GUI thread, and reports what it returns or throws.
    void runInBackground(std::function<QString()> work);

signals:
    void sceneChanged();
    void slideChanged();
    /// A token more, for the slide that is being made.
    void wrote(const attnlab::Writing& writing);
    void progressed();
    void lectureChanged();
    /// A draft has begun or ended.
    void draftChanged();
    /// For whoever can ask about unsaved work before opening it.
    void lectureFileChosen(const QString& path);
    /// For whoever can show the dialog that loads it.
    void modelFolderChosen(const QString& folder);
    void playingChanged(bool playing);
    /// The theme or the language.
    void appearanceChanged();
    void failed(const QString& message);
    void informed(const QString& message);

private:
    Moment now() const { return {{scene_, position_}, lecture_, draft_}; }
    std::optional<Scene> draftFrom(Scene edited) const;
    bool leaveSlide();
    void change(const Moment& moment, const QString& gesture);
    void enter(const Moment& moment, bool letFinish);
    void move(Move how);
    void travel(const Moment& moment);
    void playTo(const Control& slider, double value);
    bool putPinBack(const Slide& slide);
    void setProgress(const std::optional<Progress>& progress);
    void receive(const SlidePtr& slide);
    void recover(const Scene& scene, const QString& message);

    Scene scene_;
    Lecture lecture_;
    std::optional<int> position_;
    std::optional<Scene> draft_;
    std::optional<int> shownPosition_; ///< That of `slide_`.
    std::optional<Scene> shownDraft_;  ///< Likewise.
    std::optional<CarriedPin> carried_;
    bool presenting_ = false;
    PageSetup setup_;
    QStringList warnings_;
    QString news_;
    SlidePtr slide_;
    QList<Move> waitingMoves_; ///< Keys pressed while a slide was still being made.
    bool busy_ = false;
    std::optional<Progress> progress_;
    std::shared_ptr<const void> stoppedJob_;
    History history_;
    Navigation navigation_;
    Playback playback_;
    SlideJobs jobs_; ///< Last, so that its work ends before anything else is destroyed.
};

} // namespace attnlab
