#pragma once

#include "ui/figures/geometry.h"
#include "ui/figures/marks.h"
#include "ui/figures/table.h"
#include "ui/figures/theme.h"

#include <QHash>

#include <vector>

namespace attnlab {

class Figure;

/// A place that answers the pointer, with changes to the Scene. All its actions are optional.
struct Hotspot {
    QRectF area;
    QString tip;
    Edit click;
    /// Gets where the drag began and where it is now.
    std::function<void(Scene&, QPointF from, QPointF to)> drag;
    /// A click opens a field holding `text`; this gets what was typed, and may throw Error.
    std::function<void(Scene&, const QString& typed)> type;
    QString text;
    /// Gets the pointer's place and the notches turned, above 0 for away from the user.
    std::function<void(Scene&, QPointF at, double notches)> wheel;
    /// The arithmetic of a number that is no trace's cell, or where it comes from. A click has the inspector
    /// show it. It may be called after the step has returned.
    std::function<QString()> working;
    /// Painted over the figure while the pointer is here. It too is called after the step has returned.
    std::function<Figure()> preview;
};

/// An entry of a menu that a view fills. One with no label is a separator.
struct MenuItem {
    QString label;
    Edit choose;
    std::optional<bool> checked;
    QString submenu;
};

/// A place that a right click has something to offer for. `items` is called after the step has returned.
struct MenuSpot {
    QRectF area;
    std::function<QList<MenuItem>(QPointF at)> items;
};

/// Where the cells of a traced matrix were drawn, so that they can be hovered and pinned.
struct CellGrid {
    QRectF area;
    Span rows;
    Span columns;
    Origin origin;
    QRectF labelled;       ///< The area with its labels, across which a hovered row and column are lit.
    bool vertical = false; ///< A row vector drawn from top to bottom.
    std::shared_ptr<const Table> numbers; ///< Those that are drawn, if they are not the trace's own.

    QRectF cell(int row, int column) const;
    Pin pinAt(QPointF point) const;
};

class Part;

/// A finished picture: marks in painting order, and where it answers the pointer. It holds no state.
class Figure {
public:
    explicit Figure(const Theme& theme = lightTheme(), QSizeF size = {}, std::optional<Pin> pin = {})
        : frame({}, size), pin(pin), theme_(&theme) {}

    const Theme& theme() const { return *theme_; }

    /// Draw through this to give marks a key: parts with the same name glide from step to step.
    Part part(const QString& name);
    Part part(const QString& name, int index);

    /// The topmost at a point, or null.
    const Hotspot* hotspotAt(QPointF point) const;
    const CellGrid* gridAt(QPointF point) const;
    /// What a right click offers there.
    QList<MenuItem> menuAt(QPointF point) const;

    QRectF frame; ///< What is shown and exported.
    std::optional<Pin> pin;
    Edit afterPin; ///< Runs after a click or a key has moved the pin, to keep it in view. May be empty.
    std::vector<Mark> marks;
    std::vector<Hotspot> hotspots;
    std::vector<CellGrid> grids;
    std::vector<MenuSpot> menus;
    QString inspected;    ///< What its inspector says, if it has one, for a screen reader.
    QStringList cutShort; ///< Prose that lacked the room it needs.

private:
    friend class Part;

    const Theme* theme_;
    QHash<QString, int> marksPerKey_;
};

/// What the draw functions draw through. A Figure converts to one without a key, whose marks only fade.
class Part {
public:
    Part(Figure& figure, QString key = {}) : figure_(&figure), key_(std::move(key)) {}

    Figure& figure() const { return *figure_; }
    const Theme& theme() const { return figure_->theme(); }

    Part sub(const QString& name) const;
    Part sub(const QString& name, int index) const { return sub(name + QString::number(index)); }
    /// With a key of its own in place of this one, and as faint as this.
    Part renamed(const QString& key) const;
    Part faded(double opacity) const;

    void add(Shape shape) const;
    void add(Hotspot hotspot) const { figure_->hotspots.push_back(std::move(hotspot)); }

private:
    Figure* figure_;
    QString key_;
    double opacity_ = 1;
};

} // namespace attnlab
