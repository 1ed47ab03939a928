#pragma once

#include "ui/figures/marks.h"

namespace attnlab::own {

using Shapes = std::vector<Shape>;

/// A TextStyle, with the faces that only a lecturer's words have. Those are drawn as outlines, which look the
/// same wherever a deck is opened, under clear text that can be searched, copied and read aloud.
struct Lettering {
    TextStyle style;
    bool italic = false;
    bool monospaced = false;

    double widthOf(const QString& text) const;
    /// `origin` is the left end of the baseline.
    void write(Shapes& shapes, const QString& text, QPointF origin) const;
    // The two halves of that, for a line of several colours.
    void drawOutlines(Shapes& shapes, const QString& text, QPointF origin) const;
    void addClearText(Shapes& shapes, const QString& text, QPointF origin) const;
};

} // namespace attnlab::own
