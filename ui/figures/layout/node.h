#pragma once

#include "ui/figures/figure.h"

#include <memory>

namespace attnlab {

/// What a figure gives up to fit, in this order. Only what stands on a token axis or in a heatmap yields.
enum class Detail {
    Full,
    Compact, ///< Vectors and heatmaps lose their numbers.
    Turned,  ///< Tokens are turned on end.
    Bare,    ///< Single numbers are turned too, and bars keep theirs only where they are large.
    Cropped, ///< A long sentence keeps its ends and its focus, and the gaps are marked.
};

/// What the page's shape, and a part's place in it, say about sizes. Parts state theirs at a zoom of 1.
struct Metrics {
    double zoom = 1;
    Detail detail = Detail::Full;
    bool narrow = false; ///< Rows that don't fit become columns.
    double textScale = 1;
    bool inColumn = true;
    bool onAxis = false;
    bool inFocus = false; ///< In the column of a token axis that the figure is about.

    double operator()(double length) const { return zoom * length; }
    /// Never below the legible size.
    int text(int size) const;
    bool yields(Detail level) const { return onAxis && detail >= level; }
    bool operator==(const Metrics&) const = default;
};

/// The room that a part takes, and the point in it by which it lines up with its neighbours.
struct Extent {
    Extent(QSizeF size = {0, 0}) : size(size), centre(size.width() / 2, size.height() / 2) {}
    Extent(double width, double height) : Extent(QSizeF(width, height)) {}
    Extent(QSizeF size, QPointF centre) : size(size), centre(centre) {}

    QSizeF size;
    QPointF centre;
};

/// A part of a figure that measures itself. Offered no room it gives its least size, and offered plenty its
/// largest.
class Element {
public:
    virtual ~Element() = default;

    Extent measure(const Metrics& metrics, QSizeF room);
    void place(const Metrics& metrics, QSizeF room, QPointF topLeft);
    void paint(const Part& parent);
    /// Cards and washes, which go under the figure's links.
    void paintBackdrop(const Part& parent);
    /// Null until it is placed, and for one that is hidden or cropped away.
    QRectF box() const { return isShown() ? box_ : QRectF(); }
    bool isShown() const { return placed_ && !hidden_; }
    double growth() const { return growth_; }
    Qt::Alignment alignment() const { return alignment_; }

protected:
    virtual Extent extentIn(const Metrics& metrics, QSizeF room) = 0;
    /// Places the children, in the room that box() was measured for.
    virtual void arrange(QSizeF /*room*/) {}
    virtual void draw(const Part& part) = 0;
    virtual void drawBackdrop(const Part& /*part*/) {}
    const Metrics& metrics() const { return metrics_; }

private:
    friend class Node;

    struct Measured {
        Metrics metrics;
        QSizeF room;
        Extent extent;
    };

    std::vector<Measured> measured_;
    Metrics metrics_;
    QRectF box_;
    bool placed_ = false;
    bool hidden_ = false;
    QString name_;
    double opacity_ = 1;
    double growth_ = 1;
    Qt::Alignment alignment_;
    Hotspot hotspot_;
};

/// A handle on an Element, which stands in one place of a figure. An empty one takes no room. The
/// modifiers change the element itself, so every copy of the handle can anchor an arrow.
class Node {
public:
    Node() = default;
    template <class Type>
    Node(std::shared_ptr<Type> element) : element_(std::move(element)) {}

    explicit operator bool() const { return element_ != nullptr; }
    Element* operator->() const { return element_.get(); }

    /// Parts with one name glide from step to step; the others fade.
    Node named(const QString& name) const;
    Node faded(double opacity = 0.35) const;
    /// Keeps its room, so that nothing moves when Next brings it in. Its arrows are hidden with it.
    Node hidden(bool hidden = true) const;
    /// Its share of spare room, beside its neighbours' 1.
    Node grows(double share) const;
    /// Where it stands in a row, column or cell that is larger than it.
    Node aligned(Qt::Alignment alignment) const;
    Node onClick(Edit click, const QString& tip = {}) const;
    /// For a number that is no trace's cell: a click has the inspector show this arithmetic.
    Node worked(const QString& arithmetic) const;
    /// For dragging and typing. The area is filled in.
    Node answers(Hotspot hotspot) const;

private:
    template <class Change>
    Node changed(const Change& change) const;

    std::shared_ptr<Element> element_;
};

using Nodes = std::vector<Node>;

/// A place that is known once the figure is laid out: where arrows end.
class Anchor {
public:
    Anchor() = default;
    Anchor(const Node& node);
    explicit Anchor(std::function<QRectF()> box) : box_(std::move(box)) {}

    QRectF box() const { return box_ ? box_() : QRectF(); }
    /// A point of it, as shares of its width and height.
    Anchor at(double across, double down) const;

private:
    std::function<QRectF()> box_;
};

/// The box around both.
Anchor operator|(const Anchor& a, const Anchor& b);

/// What one of several neighbours can take, along their axis.
struct Claim {
    double least = 0;
    double most = 0;
    double growth = 1;
};

/// Each gets its least, and a share of what is left of `room` up to its most.
std::vector<double> shareOut(const std::vector<Claim>& claims, double room);

} // namespace attnlab
