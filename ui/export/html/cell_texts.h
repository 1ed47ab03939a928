#pragma once

#include "ui/export/html/dimensions.h"
#include "ui/export/html/pieces.h"

#include <map>

namespace attnlab::html {

/// How much a cell tells of itself, beyond its tokens.
enum class CellDetail { Nothing, Value, Arithmetic };

/// Writes what the cells of a slide's grids tell a reader, in the inspector's words.
class CellTexts {
public:
    explicit CellTexts(StateMaker make) : make_(std::move(make)) {}

    /// Returns the piece of each of the figure's grids. A very large one gets less than `detail`.
    QList<int> addGrids(const Slide& slide, CellDetail detail, Pieces& pieces);

private:
    QJsonObject drawnCells(const Slide& slide, const CellGrid& grid, CellDetail detail);

    StateMaker make_;
    std::map<std::weak_ptr<const Trace>, int, std::owner_less<>> traceNumbers_;
    QHash<QString, int> written_; ///< The piece of each block of cells, by all that decides it.
    int pinsLeft_ = 1200;         ///< Each costs a run of the view.
};

} // namespace attnlab::html
