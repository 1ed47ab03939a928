#pragma once

#include "core/trace/trace.h"
#include "ui/figures/figure.h"

namespace attnlab {

/// A control that a step asked for. The window makes the widget, and stores its value under `name`.
struct Control {
    enum class Type { Slider, Toggle, Choice, Field, Button };

    Type type = Type::Slider;
    QString name;
    QString label;
    QJsonValue value;
    double low = 0; ///< A slider's range and step.
    double high = 0;
    double step = 1;
    QString readout; ///< A slider's value in words.
    bool walked =
        false; ///< Next and Back move this slider to its end before they leave the step; it can play.
    QStringList choices;
    Edit press;
    /// For a value that is kept elsewhere in the Scene, or in another form. May be empty.
    std::function<void(Scene&, double value)> store;

    /// The edit that gives the control a new value.
    Edit set(const QJsonValue& newValue) const;
};

/// Something that the user must be told about a slide, perhaps with a remedy.
struct Notice {
    QString text;
    QString action;
    Edit remedy;
    /// It changes what the figure means, so it is drawn in the figure, and reaches every export.
    bool drawn = true;
};

/// All that is shown for a Scene. Made on any thread, and never changed afterwards.
struct Slide {
    Scene scene;
    Figure figure;
    QString title;
    QString caption;
    QString notes;  ///< Further explanation; the speaker's notes.
    QString answer; ///< Set if the step asks the room a question.
    QList<Control> controls;
    QStringList resettable;   ///< The names that Reset clears.
    QStringList followed;     ///< The names of the controls that it asked for, with a widget or without.
    std::optional<Head> head; ///< The one that Explore is on.
    QList<Notice> notices;
    std::optional<Table> numbers; ///< What CSV and .npy export.
    std::vector<TracePtr> traces; ///< What Pin::source counts.
    Figure navigator;             ///< Explore's thumbnails, shown beside the figure.
    Figure inspector;             ///< The pinned cell's arithmetic, unless the figure holds it.
    QString working;              ///< In its place: that of a number which is no trace's cell.
    QList<MenuItem> displayMenu;
    QList<MenuItem> whatIfMenu;

    /// Null if there is none.
    const Control* walkedSlider() const;
    /// The notices, as one paragraph.
    QString noticeText() const;
    bool canReset() const;
    void reset(Scene& target) const;
};

using SlidePtr = std::shared_ptr<const Slide>;

} // namespace attnlab
