#pragma once

// What is drawn between parts once they are placed. A link with a hidden or cropped end is left out.

#include "ui/figures/layout/node.h"

namespace attnlab {

struct Link {
    std::function<void(const Part&, const Metrics&)> draw;
    bool behind = true; ///< Under the parts, though over their panels.
    QString name;       ///< Links with one name glide from step to step.

    Link named(const QString& key) && { return {std::move(draw), behind, key}; }
};

enum class Side { Facing, Top, Bottom, Left, Right };

struct LinkStyle {
    QColor colour; ///< Muted if left out.
    double width = 2;
    bool dashed = false;
    bool head = true;
    enum class Route { Curved, Straight, Elbow } route = Route::Curved;
    Side from = Side::Facing; ///< Where it leaves and arrives. The same side for both makes a loop round.
    Side to = Side::Facing;
    double reach = 26; ///< How far such a loop stands off.
};

Link arrow(const Anchor& from, const Anchor& to, const LinkStyle& style = {});
/// A translucent band whose width is its weight, from 0 to 1.
Link ribbon(const Anchor& from, const Anchor& to, double weight, const QColor& colour, double widest = 34);
/// From one word of a line to another, over them (or under, for Side::Bottom). Leave room with space().
Link arc(const Anchor& from, const Anchor& to, double weight, const QColor& colour, double highest = 80,
         Side side = Side::Top);
/// A frame around something, on top of it.
Link outline(const Anchor& around, const QColor& colour, bool dashed = false, double margin = 3);
/// A wash behind something.
Link shade(const Anchor& around, const QColor& colour, double margin = 6);
/// A square bracket along one side.
Link bracket(const Anchor& around, Side side, const QColor& colour = {});
/// A band from the whole facing edge of one part to that of another: "this, enlarged".
Link funnel(const Anchor& from, const Anchor& to, const QColor& colour);

} // namespace attnlab
