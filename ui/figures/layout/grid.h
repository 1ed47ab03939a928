#pragma once

#include "ui/figures/layout/node.h"

namespace attnlab {

struct GridOptions {
    double columnGap = 20;
    double rowGap = 12;
    Qt::Alignment firstColumn; ///< Qt::AlignRight suits one that names the rows.
};

/// A table of parts, row by row. Empty nodes leave their cells empty.
Node gridOf(const std::vector<Nodes>& rows, const GridOptions& options = {});

/// Sixteen tokens, their end token, and a translation that is a little longer: these are never cropped.
constexpr int fewestCropped = 20;

/// The `room` indices of `total` that a cropped sentence keeps: its start, its end, and those around `focus`.
std::vector<Span> keptSpans(int total, int room, int focus);

/// Rows that share one column for each token. Where they don't fit, they give up Detail before any token.
class TokenAxis {
public:
    /// `focus` is the column that the figure is about: it keeps its detail longest, and is never cropped.
    explicit TokenAxis(int count, int focus = -1, double rowGap = 10);

    /// Rows are added from the top. Returns the row's parts, for arrows. `name` may be empty.
    Nodes addRow(Node name, const std::function<Node(int token)>& partOf);
    /// One part, centred on the columns from `first` to `last`; it may reach out over the others.
    Node addOver(int first, int last, Node part, Node name = {});
    Node addCentred(Node part, Node name = {}) {
        return addOver(0, count() - 1, std::move(part), std::move(name));
    }
    /// Room for arrows and ribbons between two rows.
    void addSpace(double least, double most = 0);

    int count() const;
    operator Node() const;

    class Layout;

private:
    std::shared_ptr<Layout> layout_;
};

} // namespace attnlab
