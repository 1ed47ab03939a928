#pragma once

#include "ui/window/workspace.h"

#include <QElapsedTimer>
#include <QPolygonF>

namespace attnlab {

/// What presenting adds to the Workspace, shared by the audience's screen and the lecturer's.
/// Points are in the figure's own units.
class Slideshow : public QObject {
    Q_OBJECT

public:
    enum class Tool { Pointer, Spotlight, Pen };

    explicit Slideshow(Workspace& workspace);
    ~Slideshow() override;

    Workspace& workspace() const { return workspace_; }
    /// The lecture if one of its slides is up, else the course.
    Lecture programme() const;
    std::optional<int> placeInProgramme() const;
    void jumpTo(int place);
    /// Leaves the lecture, if that is up.
    void jumpInCourse(int place);
    void returnToLecture();
    /// Next has nothing more to show.
    bool isAtEnd() const;
    /// Next (+1) or Back (−1). On a blank screen it only brings the figure back.
    void step(int direction, bool skipping = false);

    /// Invalid while the figure is shown.
    QColor blank() const { return blank_; }
    void toggleBlank(const QColor& colour);

    Tool tool() const { return tool_; }
    void toggleTool(Tool tool);
    std::optional<QPointF> spotlight() const {
        return tool_ == Tool::Spotlight ? std::optional(pointer_) : std::nullopt;
    }
    void pointAt(QPointF point);
    /// Strokes stay with their slide until the presentation ends.
    QList<QPolygonF> strokes() const { return strokes_.value(slideKey()); }
    void draw(QPointF point, bool newStroke);
    void erase();

    /// By notches; 0 returns to the usual size.
    void changeTextSize(int notches);

    bool isAutoPlaying() const { return autoPlay_.isActive(); }
    void toggleAutoPlay();
    int secondsPerStep() const;
    void changeSpeed(int notches);

    qint64 elapsedSeconds() const { return clock_.elapsed() / 1000; }
    void restartClock() { clock_.restart(); }

signals:
    void changed();
    /// A passing word for the lecturer.
    void remarked(const QString& text);

private:
    QString slideKey() const;
    void scheduleStep();
    void playOn();

    Workspace& workspace_;
    QColor blank_;
    Tool tool_ = Tool::Pointer;
    QPointF pointer_ = QRectF({}, slideSize).center();
    QHash<QString, QList<QPolygonF>> strokes_;
    int textNotch_ = 0;
    int pace_ = 3;
    QTimer autoPlay_;
    QElapsedTimer clock_;
};

} // namespace attnlab
